//! From differences to edits. One edit to a base type or a vocabulary shows up in every type that
//! is built on it, and is reported once, at the type that declares it.

use indexmap::IndexMap;
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};

use super::differences::{Difference, Focus};
use super::names::{Names, RootId};
use super::side::{Both, Side};
use super::uses::Declaration;
use super::walk::{Compared, LinkId, PairId, Route, Step, Walk};
use crate::shape::{AtomId, Budget, Dependency, Model, OwnerId, Site};
use crate::support::{Result, push_key};

/// About how many holders are looked for over all differences, and the fewest for any one.
const HOLDERS: usize = 100_000;
const FEWEST_HOLDERS: usize = 10;
/// How many earlier edits, and how many dependencies, an occurrence is tried against.
/// Past these, one edit is reported more than once.
const EDITS_TRIED: usize = 8;
const DEPENDENCIES_TRIED: usize = 400;

/// A difference, with the types that hold it.
pub struct Occurrence<'w> {
    pub difference: &'w Difference,
    /// The way to the root that declares it, or else to the nearest.
    pub home: Route,
    /// The roots that hold it, nearest first.
    pub holders: Vec<RootId>,
    /// There may be more holders than were looked for.
    pub has_more_holders: bool,
    /// Its two sides are in different declarations, because a type on its route was replaced.
    is_replacement: bool,
}

/// The occurrences of one edit. The first is where it was made.
pub type Edit<'w> = Vec<Occurrence<'w>>;

struct Attribution<'a, 'w> {
    model: &'a Model,
    walk: &'w Walk,
    names: &'a Names<'a>,
    roots_at: FxHashMap<PairId, Vec<RootId>>,
    published: FxHashSet<OwnerId>,
    /// For each pair that differs, the declarations that write its atoms.
    declarations: FxHashMap<PairId, Both<FxHashSet<Declaration<'a>>>>,
    budget: Budget,
}

/// What a climb from one pair came to.
#[derive(Default)]
struct Climb {
    /// For each pair above, the link that leads from it towards the start.
    way_down: FxHashMap<PairId, LinkId>,
    holders: Vec<RootId>,
    /// How many of the holders are as near as the first.
    nearest: usize,
    was_cut_short: bool,
}

pub fn edits<'w>(model: &Model, walk: &'w Walk, names: &Names<'_>) -> Result<Vec<Edit<'w>>> {
    let mut roots_at = FxHashMap::<_, Vec<_>>::default();
    for (root, pair) in walk.root_pairs.iter_enumerated() {
        roots_at.entry(*pair).or_default().push(root);
    }
    let shared = names.roots.iter().flat_map(|root| root.sides);
    let all = shared.chain(names.unpaired.iter().map(|unpaired| unpaired.published));
    let published = all.map(|published| published.site.owner).collect();
    let identify = |atom: AtomId| walk.identify(model, model.atoms[atom].site);
    let mut declarations = FxHashMap::default();
    for &Difference { pair, .. } in &walk.differences {
        declarations.entry(pair).or_insert_with(|| match walk.pairs[pair].compared {
            Compared::Unions(shapes) => {
                shapes.map(|shape| model.atom_ids(shape).map(identify).collect())
            }
            Compared::Containers(atoms) => atoms.map(|atom| FxHashSet::from_iter([identify(atom)])),
        });
    }
    let budget = Budget::for_comparing(model);
    let mut attribution =
        Attribution { model, walk, names, roots_at, published, declarations, budget };

    let mut same_text = IndexMap::<_, Vec<_>, FxBuildHasher>::default();
    for difference in &walk.differences {
        let text = (difference.rule.id, &difference.subject, difference.sites);
        same_text.entry(text).or_default().extend(attribution.locate(difference)?);
    }
    Ok(same_text.into_values().flat_map(|occurrences| attribution.separate(occurrences)).collect())
}

/// Where a difference is in the type at the top of `route`, such as `chunks[].score`.
pub fn path(walk: &Walk, difference: &Difference, route: &Route) -> String {
    let mut path = String::new();
    for link in route.trail.iter().rev() {
        match &walk.links[*link].step {
            Step::Key { key, .. } => push_key(&mut path, key),
            Step::OtherKey => path += if path.is_empty() { "*" } else { ".*" },
            Step::Item(Some(index)) => path += &format!("[{index}]"),
            Step::Item(None) => path += "[]",
            Step::Variant => {}
        }
    }
    if let Focus::Key(key) = &difference.focus {
        push_key(&mut path, key);
    }
    path
}

impl<'a, 'w> Attribution<'a, 'w> {
    /// One occurrence for each use of the pair that has `difference`.
    fn locate(&mut self, difference: &'w Difference) -> Result<Vec<Occurrence<'w>>> {
        let mut occurrences = Vec::new();
        for (pair, trail) in self.walk.find_uses(self.model, difference.pair, &mut self.budget)? {
            let climb = self.climb(pair)?;
            let nearest = climb.holders[..climb.nearest].iter();
            let routes = nearest.map(|root| self.route_down(&climb, *root).extend_down(&trail));
            let home = routes.min_by_key(|route| self.rank_route(difference, route));
            let Climb { holders, was_cut_short: has_more_holders, .. } = climb;
            occurrences.extend(home.map(|home| Occurrence {
                difference,
                home,
                holders,
                has_more_holders,
                is_replacement: !trail.is_empty(),
            }));
        }
        occurrences.sort_by_key(|occurrence| self.rank_route(difference, &occurrence.home));
        Ok(occurrences)
    }

    /// Goes up from a pair one level at a time, until it has met enough roots.
    fn climb(&mut self, start: PairId) -> Result<Climb> {
        let enough = FEWEST_HOLDERS.max(HOLDERS / self.walk.differences.len());
        let mut climb = Climb::default();
        let mut level = vec![start];
        while !level.is_empty() && climb.holders.len() < enough {
            for pair in std::mem::take(&mut level) {
                let parents = &self.walk.pairs[pair].parents;
                self.budget.spend(1 + parents.len())?;
                climb.holders.extend(self.roots_at.get(&pair).into_iter().flatten());
                for &link in parents {
                    let parent = self.walk.links[link].parent;
                    if parent != start && !climb.way_down.contains_key(&parent) {
                        climb.way_down.insert(parent, link);
                        level.push(parent);
                    }
                }
            }
            if climb.nearest == 0 {
                climb.nearest = climb.holders.len();
            }
        }
        climb.was_cut_short = !level.is_empty() || climb.holders.len() > enough;
        climb.holders.truncate(enough);
        climb.nearest = climb.nearest.min(enough);
        Ok(climb)
    }

    fn route_down(&self, climb: &Climb, root: RootId) -> Route {
        let first = climb.way_down.get(&self.walk.root_pairs[root]);
        let links =
            std::iter::successors(first, |link| climb.way_down.get(&self.walk.links[**link].child));
        let mut trail = Vec::from_iter(links.copied());
        trail.reverse();
        Route { root, trail }
    }

    fn writes(&self, root: RootId, site: Site) -> bool {
        self.names.roots[root].sides.any(|side| side.site.owner == site.owner)
    }

    /// Lowest if the root of `route` writes a field on it, and next if it writes an object.
    fn rank_route(&self, difference: &Difference, route: &Route) -> (bool, bool) {
        let writes = |site| self.writes(route.root, site);
        let mut fields = difference.sites().chain(route.field_sites(self.walk).flatten());
        let pairs = route.trail.iter().map(|link| self.walk.links[*link].parent);
        let writes_object =
            pairs.chain([difference.pair]).any(|pair| match self.walk.pairs[pair].compared {
                Compared::Containers(atoms) => writes(self.model.atoms[atoms.new].site),
                Compared::Unions(_) => false,
            });
        (!fields.any(writes), !writes_object)
    }

    /// Splits the occurrences of one piece of text into edits. A field that a base type loses is
    /// one edit, but two fields that each stop using one type are two.
    fn separate(&self, mut occurrences: Vec<Occurrence<'w>>) -> Vec<Edit<'w>> {
        occurrences.sort_by_key(|occurrence| {
            let home = self.names.roots[occurrence.home.root].sides.new;
            (
                !self.is_declared_at_home(occurrence),
                occurrence.home.trail.len(),
                home.is_internal,
                self.model.shapes[home.shape].len(),
            )
        });
        let mut edits = Vec::<Edit<'_>>::new();
        for occurrence in occurrences {
            let mut earlier = edits.iter_mut().take(EDITS_TRIED);
            match earlier.find(|edit| self.stems_from(&occurrence, &edit[0])) {
                Some(edit) => edit.push(occurrence),
                None => edits.push(vec![occurrence]),
            }
        }
        edits
    }

    fn is_declared_at_home(&self, occurrence: &Occurrence<'_>) -> bool {
        occurrence.difference.sites().all(|site| self.writes(occurrence.home.root, site))
    }

    /// Whether `occurrence` is only the edit of `lead`, seen from another type.
    fn stems_from(&self, occurrence: &Occurrence<'_>, lead: &Occurrence<'_>) -> bool {
        let fields = occurrence.home.field_sites(self.walk).zip(lead.home.field_sites(self.walk));
        let shared_fields = fields.take_while(|(a, b)| a.old == b.old || a.new == b.new).count();
        let own = &self.declarations[&occurrence.difference.pair];
        let leads = &self.declarations[&lead.difference.pair];
        let is_same_type = !own.old.is_disjoint(&own.new);
        let is_container =
            matches!(self.walk.pairs[lead.difference.pair].compared, Compared::Containers(_));
        let is_copy = is_container && is_same_type
            || leads.old.is_subset(&own.old) && leads.new.is_subset(&own.new);
        // Two languages declare the same shape in different ways.
        let is_translated = self.walk.languages.old != self.walk.languages.new;

        // `W` lost a value, and so did each field whose type is `W` on both sides.
        let is_declared = self.is_declared_at_home(lead)
            || self.is_in_private_type(lead) && self.is_in_private_type(occurrence);
        let is_in_place = !lead.is_replacement && !occurrence.is_replacement;
        if is_declared
            && (is_translated || is_in_place && (shared_fields > 0 || is_copy && is_same_type))
        {
            return true;
        }
        // `A.x` stopped using `W`, and so did `B.a.x`, where `B` is built on `A`.
        let lead_owner = self.names.roots[lead.home.root].sides.new.site.owner;
        let is_same_declaration = occurrence.home.root == lead.home.root
            && occurrence.home.field_sites(self.walk).next().is_none();
        shared_fields == lead.home.field_sites(self.walk).count()
            && (shared_fields > 0 || is_same_declaration || is_translated || is_copy)
            && self.is_built_on(occurrence, Side::New, Some(shared_fields), |owner| {
                owner == lead_owner
            })
    }

    /// Whether the edit is in a type that is not published, and that its home uses on both sides.
    fn is_in_private_type(&self, occurrence: &Occurrence<'_>) -> bool {
        let name = |owner: OwnerId| &self.model.owners[owner].name;
        occurrence.difference.sites().all(|site| {
            let is_used = |side| {
                self.is_built_on(occurrence, side, None, |owner| name(owner) == name(site.owner))
            };
            !self.published.contains(&site.owner) && Side::BOTH.into_iter().all(is_used)
        })
    }

    /// Whether a type on the route of `occurrence` is, or is evaluated from, a declaration that
    /// `is_match` accepts. With `field_count`, only the types that many fields above it count.
    fn is_built_on(
        &self,
        occurrence: &Occurrence<'_>,
        side: Side,
        field_count: Option<usize>,
        is_match: impl Fn(OwnerId) -> bool,
    ) -> bool {
        let mut pairs = vec![(occurrence.difference.pair, 0)];
        let mut level = 0;
        for link in occurrence.home.trail.iter().map(|link| &self.walk.links[*link]) {
            level += usize::from(matches!(link.step, Step::Key { .. }));
            pairs.push((link.parent, level));
        }
        let is_included = |level| field_count.is_none_or(|count| count == level);
        let shapes =
            pairs.into_iter().filter_map(|(pair, level)| match self.walk.pairs[pair].compared {
                Compared::Unions(shapes) if is_included(level) => Some(shapes[side]),
                _ => None,
            });
        let mut dependencies = self.model.find_dependencies(shapes).take(DEPENDENCIES_TRIED);
        is_included(level)
            && is_match(self.names.roots[occurrence.home.root].sides[side].site.owner)
            || dependencies
                .any(|found| matches!(found, Dependency::Declaration(owner) if is_match(owner)))
    }
}
