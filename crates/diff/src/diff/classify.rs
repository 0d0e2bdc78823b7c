//! From edits to changes: each with its witnesses, and whether it breaks anyone.

use super::attribute::{self, Edit, Occurrence, path};
use super::differences::Difference;
use super::directions::Directions;
use super::fingerprint::Fingerprints;
use super::names::Names;
use super::policy::Direction;
use super::report::{Change, Location, Report, Witness};
use super::side::{Both, Side};
use super::walk::{Compared, Held, PairId, Route, Walk};
use super::witness::Prover;
use crate::shape::{Model, Published, Site};
use crate::support::Result;

struct Classifier<'a> {
    model: &'a mut Model,
    prover: &'a mut Prover,
    walk: &'a Walk,
    names: &'a Names<'a>,
    fingerprints: Fingerprints,
    /// The pairs that the report is about.
    in_scope: Held,
    /// The pairs that are held by a request, and by a response.
    in_requests: Held,
    in_responses: Held,
}

/// The changes of all the edits. One that a copy of a type only repeats is left out.
pub fn report(
    model: &mut Model,
    prover: &mut Prover,
    walk: &Walk,
    names: &Names<'_>,
    directions: &Directions,
) -> Result<Report> {
    let edits = attribute::edits(model, walk, names)?;
    let held_in = |travels: fn(Direction) -> bool| {
        let has_it = |side: &&Published| directions.get(&side.shape).copied().is_some_and(travels);
        walk.held_by(names.in_scope().filter(|root| names.roots[*root].sides.any(has_it)))
    };
    let mut classifier = Classifier {
        fingerprints: Fingerprints::default(),
        in_scope: walk.held_by(names.in_scope()),
        in_requests: held_in(|direction| direction.request),
        in_responses: held_in(|direction| direction.response),
        model,
        prover,
        walk,
        names,
    };
    let mut report = Report::default();
    let mut of_copies = Report::default();
    for edit in &edits {
        let is_copy = edit.iter().all(|it| names.roots[it.home.root].sides.any(|it| it.is_copy));
        let changes = if is_copy { &mut of_copies.changes } else { &mut report.changes };
        changes.extend(classifier.changes_of(edit)?);
    }
    report.merge(of_copies);
    Ok(report)
}

impl Classifier<'_> {
    fn direction_of(&self, pair: PairId) -> Direction {
        let request = self.in_requests.contains(pair);
        Direction { request, response: self.in_responses.contains(pair) }
    }

    /// Each occurrence with the route that it is shown along: to its home, or to the one type asked
    /// for.
    fn routes<'e>(&self, edit: &'e Edit<'_>) -> Vec<(&'e Occurrence<'e>, Route)> {
        if self.names.only.is_none() {
            return edit.iter().map(|occurrence| (occurrence, occurrence.home.clone())).collect();
        }
        let in_scope = edit
            .iter()
            .filter_map(|it| Some((it, self.in_scope.route(self.walk, it.difference.pair)?)));
        let mut routes = Vec::from_iter(in_scope);
        routes.sort_by_key(|(_, route)| route.trail.len());
        routes
    }

    /// An edit is one change, and one more for each occurrence with a witness that it lacks.
    fn changes_of(&mut self, edit: &Edit<'_>) -> Result<Vec<Change>> {
        let mut changes = Vec::<Change>::new();
        for (occurrence, route) in self.routes(edit) {
            let difference = occurrence.difference;
            let mut witnesses = Both::default();
            for sender in Side::BOTH {
                if !changes.first().is_some_and(|lead| self.is_settled(lead, difference, sender)) {
                    witnesses[sender] = self.witness(difference, &route, sender)?;
                }
            }
            self.record(&mut changes, occurrence, &route, witnesses);
        }
        for change in &mut changes {
            change.reaches.remove(&change.r#type);
        }
        Ok(changes)
    }

    /// Whether `lead` would stay as it is even if `sender` had a witness for this difference too.
    fn is_settled(&self, lead: &Change, difference: &Difference, sender: Side) -> bool {
        let direction = self.direction_of(difference.pair);
        let would_break = difference.rule.is_breaking(direction, Both::only(sender, true));
        lead.witnesses[sender].is_some() && (lead.breaking || !would_break)
    }

    /// A changed member of a union is judged by itself. If a looser member takes every payload that
    /// shows the change, there is a witness but no whole payload to show.
    fn witness(&mut self, it: &Difference, route: &Route, sender: Side) -> Result<Option<Witness>> {
        let own = self.prover.witness(self.model, self.walk, it, &[], sender)?;
        if own.is_none() || route.trail.is_empty() {
            return Ok(own);
        }
        let whole = self.prover.witness(self.model, self.walk, it, &route.trail, sender)?;
        Ok(Some(whole.unwrap_or_default()))
    }

    /// Adds an occurrence to the first change that has all of its witnesses, or else to a new one.
    fn record(
        &mut self,
        changes: &mut Vec<Change>,
        occurrence: &Occurrence<'_>,
        route: &Route,
        witnesses: Both<Option<Witness>>,
    ) {
        let difference = occurrence.difference;
        let proven = witnesses.as_ref().map(Option::is_some);
        let covers = |change: &Change| {
            Side::BOTH.into_iter().all(|side| !proven[side] || change.witnesses[side].is_some())
        };
        let position = changes.iter().position(covers).unwrap_or_else(|| {
            let sites = Both::from_fn(|side| self.site(difference, route, side));
            let locations = sites.map(|site| Some(Location::of(self.model, site)));
            let label = self.names.roots[route.root].label.clone();
            changes.push(Change {
                path: path(self.walk, difference, route),
                witnesses,
                digest: self.fingerprints.of_difference(self.model, self.walk, difference, route),
                ..Change::new(difference.rule, label, difference.terms.clone(), locations)
            });
            changes.len() - 1
        });
        let change = &mut changes[position];
        let direction = self.direction_of(difference.pair);
        change.breaking |= difference.rule.is_breaking(direction, proven);
        change.direction = change.direction.or(direction);
        if self.names.only.is_none() {
            let holders = occurrence.holders.iter().map(|root| &self.names.roots[*root].label);
            change.reaches.extend(holders.cloned());
            change.reaches_more |= occurrence.has_more_holders;
        }
    }

    /// The best line to point at on one side: the field, or else what holds it.
    fn site(&self, difference: &Difference, route: &Route, side: Side) -> Site {
        let own = match self.walk.pairs[difference.pair].compared {
            Compared::Containers(atoms) => {
                difference.sites[side].or(Some(self.model.atoms[atoms[side]].site))
            }
            Compared::Unions(_) => route.field_sites(self.walk).next().map(|sites| sites[side]),
        };
        own.filter(|site| *site != Site::NOWHERE)
            .unwrap_or(self.names.roots[route.root].sides[side].site)
    }
}
