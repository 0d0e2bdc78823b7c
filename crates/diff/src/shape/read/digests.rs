//! The digest of a snippet of text together with everything that it names, however indirectly.
//!
//! Names can form cycles. The snippets of one cycle all name each other, so Tarjan's algorithm
//! finds each cycle and hashes it as a whole, and every snippet is read once.

use std::hash::Hash;

use rustc_hash::FxHashMap;

use crate::shape::{Digest, Site, deep};
use crate::support::Result;

/// A piece of source text, and the other pieces that it names, in order.
#[derive(Clone)]
pub struct Snippet<N> {
    pub tokens: Digest,
    pub names: Vec<N>,
    /// Where it is declared, if it is a whole declaration.
    pub site: Option<Site>,
}

/// What is known of the snippets seen so far.
pub struct Digests<N> {
    states: FxHashMap<N, State>,
    /// The snippets whose cycle is not yet complete.
    open: Vec<(N, Snippet<N>)>,
    /// The finished snippets by their digests, each with the digests of its names.
    pub closed: FxHashMap<Digest, Snippet<Digest>>,
}

#[derive(Clone, Copy)]
enum State {
    /// It stands at this position in `open`.
    Open(usize),
    Closed(Digest),
}

impl<N> Default for Digests<N> {
    fn default() -> Self {
        Self { states: FxHashMap::default(), open: Vec::new(), closed: FxHashMap::default() }
    }
}

/// A reader that can look up the snippet behind a name.
pub trait Snippets {
    type Name: Copy + Eq + Hash;

    fn digests(&mut self) -> &mut Digests<Self::Name>;
    fn snippet(&mut self, name: Self::Name) -> Result<Snippet<Self::Name>>;

    /// The digest of a snippet and of all that it names.
    fn digest(&mut self, snippet: &Snippet<Self::Name>) -> Result<Digest> {
        for name in &snippet.names {
            self.visit(*name)?;
        }
        let resolved = self.digests().resolve(snippet);
        let digest = Digest::of((resolved.tokens, &resolved.names));
        self.digests().closed.insert(digest, resolved);
        Ok(digest)
    }

    /// Reads what `name` leads to, and gives the earliest open position that it leads back to.
    fn visit(&mut self, name: Self::Name) -> Result<usize> {
        match self.digests().states.get(&name) {
            Some(State::Open(position)) => return Ok(*position),
            Some(State::Closed(_)) => return Ok(usize::MAX),
            None => {}
        }
        let snippet = self.snippet(name)?;
        let position = self.digests().open.len();
        self.digests().states.insert(name, State::Open(position));
        self.digests().open.push((name, snippet.clone()));
        let mut earliest = position;
        for next in snippet.names {
            earliest = earliest.min(deep(|| self.visit(next))?);
        }
        if earliest < position {
            return Ok(earliest);
        }
        self.digests().close_cycle(position);
        Ok(usize::MAX)
    }
}

impl<N: Copy + Eq + Hash> Digests<N> {
    /// A snippet with what is known of its names: the digest of a closed one, else just its tokens.
    fn resolve(&self, snippet: &Snippet<N>) -> Snippet<Digest> {
        let known = |name| match self.states[name] {
            State::Open(position) => self.open[position].1.tokens,
            State::Closed(digest) => digest,
        };
        Snippet {
            tokens: snippet.tokens,
            names: snippet.names.iter().map(known).collect(),
            site: snippet.site,
        }
    }

    fn close_cycle(&mut self, first: usize) {
        let cycle = self.open[first..].iter().map(|(_, snippet)| self.resolve(snippet));
        let own = Vec::from_iter(cycle.map(|snippet| Digest::of((snippet.tokens, snippet.names))));
        let whole = Digest::of_set(own.iter().copied());
        let digests = own.iter().map(|own| Digest::of((own, whole)));
        let cycle = Vec::from_iter(self.open.drain(first..).zip(digests));
        self.states.extend(cycle.iter().map(|((name, _), digest)| (*name, State::Closed(*digest))));
        for ((_, snippet), digest) in cycle {
            self.closed.insert(digest, self.resolve(&snippet));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::{Digest, Digests, Result, Snippet, Snippets};

    /// Snippets written as `text` followed by the positions of those that it names.
    struct Graph(&'static [&'static str], Digests<usize>);

    impl Snippets for Graph {
        type Name = usize;

        fn digests(&mut self) -> &mut Digests<usize> {
            &mut self.1
        }

        fn snippet(&mut self, name: usize) -> Result<Snippet<usize>> {
            let mut words = self.0[name].split(' ');
            let tokens = Digest::of(words.next());
            let names = words.map(|word| word.parse().unwrap()).collect();
            Ok(Snippet { tokens, names, site: None })
        }
    }

    /// The digest of the first snippet, after that of snippet `earlier`.
    fn first(snippets: &'static [&'static str], earlier: usize) -> Digest {
        let mut graph = Graph(snippets, Digests::default());
        graph.visit(earlier).unwrap();
        let snippet = graph.snippet(0).unwrap();
        graph.digest(&snippet).unwrap()
    }

    #[test]
    fn only_what_is_named_counts_however_far_round_a_cycle() {
        let base = first(&["a 1", "b 2", "c 0 3", "d", "e"], 0);
        assert_eq!(base, first(&["a 1", "b 2", "c 0 3", "d", "other"], 2));
        assert_ne!(base, first(&["a 1", "b 2", "c 0 3", "other", "e"], 0));
    }

    #[test]
    fn swapping_what_two_names_mean_counts() {
        assert_ne!(first(&["a 1 2", "b 0", "c 0"], 0), first(&["a 2 1", "b 0", "c 0"], 0));
    }
}
