//! What the model leaves out and [`Declarations`](crate::declarations::Declarations) needs.

use super::TypeScript;
use crate::declarations::{Instance, Notes};

impl TypeScript<'_, '_> {
    pub(super) fn notes(&self) -> Notes {
        let mut notes = Notes::default();
        for unit in self.symbols.units.iter().filter(|unit| !unit.is_dependency) {
            let header = notes.files.entry(unit.path.clone()).or_default();
            for comment in unit.comments.iter().filter(|it| it.is_jsdoc()) {
                let text = comment.span.source_text(unit.text).to_owned();
                let after = &unit.text[comment.span.end as usize..];
                // A comment on a member of a union may stand before its `|`.
                let subject = after.trim_start().trim_start_matches('|').trim_start();
                let stands_alone = after[..after.len() - subject.len()].matches('\n').count() > 1;
                let is_first = unit.text[..comment.span.start as usize].trim().is_empty();
                if is_first && (stands_alone || subject.starts_with("import")) {
                    *header = text;
                } else {
                    let is_member = after.trim_start().starts_with('|');
                    let offset = if is_member {
                        (unit.text.len() - subject.len()) as u32
                    } else {
                        comment.attached_to
                    };
                    notes.docs.insert((unit.file, offset), text);
                }
            }
        }
        for (instance, shape) in &self.generics.instances {
            let symbol = &self.symbols.all[instance.symbol];
            let parameters = symbol.parts.iter().take(1).flat_map(|it| it.syntax.parameters());
            notes.instances.push(Instance {
                site: symbol.site,
                shape: *shape,
                parameters: parameters.map(|it| it.name.name.to_string()).collect(),
                arguments: instance.arguments.clone(),
            });
        }
        notes
    }
}
