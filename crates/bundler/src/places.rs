//! Where in the bundle each crate goes.

use crate::input::{Crate, Origin, SOLUTION};
use crate::syntax::Source;

pub struct Places {
    /// A module around all libraries, if one of their names is taken in the solution.
    pub wrapper: Option<String>,
    modules: Vec<(String, Origin)>,
}

impl Places {
    pub fn new(crates: &[Crate], solution: &Source) -> Self {
        let mut modules: Vec<(String, Origin)> = Vec::new();
        let mut clash = false;
        for (index, krate) in crates.iter().enumerate() {
            // Under the name that the solution knows it by, the solution's text can stay as it is.
            let alias = crates[SOLUTION].dependencies.iter().find(|&(_, &target)| target == index);
            let mut name = alias.map_or(krate.name.clone(), |(alias, _)| alias.clone());
            if krate.origin == Origin::Judge {
                name = krate.name.clone();
            } else if index != SOLUTION {
                let is_other = |name: &String| {
                    alias.is_none() && crates[SOLUTION].dependencies.contains_key(name)
                };
                while is_other(&name) || modules[1..].iter().any(|(taken, _)| *taken == name) {
                    name.push('_');
                }
                clash |= solution.find(&[&name]).any(|token| {
                    let on_top = solution.binds(token) && solution.modules(token).next().is_none();
                    on_top || alias.is_none() && solution.next(token) == "::"
                });
            }
            modules.push((name, krate.origin));
        }
        let wrapper = if clash { Some(wrapper_name(solution)) } else { None };
        Places { wrapper, modules }
    }

    pub fn module(&self, index: usize) -> &str {
        &self.modules[index].0
    }

    /// The path that leads to a crate from anywhere in the bundle.
    pub fn path(&self, index: usize) -> String {
        match (&self.modules[index], &self.wrapper) {
            ((_, Origin::Solution), _) => "crate".into(),
            ((name, Origin::Judge), _) => name.clone(),
            ((name, _), Some(wrapper)) => format!("crate::{wrapper}::{name}"),
            ((name, _), None) => format!("crate::{name}"),
        }
    }
}

/// `bundled`, with as many underscores as make it a word that the solution does not have.
fn wrapper_name(solution: &Source) -> String {
    let mut name = String::from("bundled");
    while solution.has(&[&name]) {
        name.push('_');
    }
    name
}
