//! A page in the making: the tables that it reads, and what it has had to leave out.

use std::any::Any;
use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Display;
use std::rc::Rc;

use super::{Kind, Lookup};
use crate::games::lufia2::Lufia2;
use crate::games::lufia2::derivation::Derivation;
use crate::games::lufia2::event_script::Occurrence;
use crate::games::lufia2::records::Description;
use crate::table::{Ref, Row};
use crate::{Diagnostic, Error, Result};

/// The tables that have been read, by their names.
#[derive(Default)]
pub(super) struct TableCache(RefCell<BTreeMap<&'static str, CachedTable>>);

#[derive(Clone)]
struct CachedTable {
    /// A `Vec` of the table's rows, which is empty if it is damaged.
    rows: Rc<dyn Any>,
    /// Its damage, or which of its keys are null.
    problems: Vec<String>,
}

pub(super) struct PageBuilder<'a> {
    pub lookup: &'a Lookup<'a>,
    left_out: RefCell<BTreeSet<Diagnostic>>,
}

impl<'a> PageBuilder<'a> {
    pub fn new(lookup: &'a Lookup<'a>) -> Self {
        Self { lookup, left_out: RefCell::default() }
    }

    pub fn left_out(self) -> Vec<Diagnostic> {
        self.left_out.into_inner().into_iter().collect()
    }

    /// The value, or else nothing once `part` has been noted as left out.
    pub fn or_leave_out<T: Default>(&self, part: &str, result: Result<T, impl Display>) -> T {
        result.unwrap_or_else(|problem| {
            self.left_out.borrow_mut().insert(Diagnostic::about(part, problem));
            T::default()
        })
    }

    /// A table's rows; none if it is damaged, which the page then says.
    pub fn rows<R: Row<Game = Lufia2>>(&self) -> Rc<Vec<R>> {
        let read = || match R::read_all(self.lookup.game) {
            Ok(rows) => CachedTable { rows: Rc::new(rows), problems: R::warnings(self.lookup.game) },
            Err(error) => CachedTable { rows: Rc::new(Vec::<R>::new()), problems: vec![error.to_string()] },
        };
        let CachedTable { rows, problems } =
            self.lookup.tables.0.borrow_mut().entry(R::TABLE).or_insert_with(read).clone();
        self.left_out.borrow_mut().extend(problems.iter().map(|problem| Diagnostic::about(R::TABLE, problem)));
        rows.downcast().expect("no two tables have one name")
    }

    /// The first row of a table that `is_wanted`.
    pub fn row<R: Row<Game = Lufia2> + Clone>(&self, is_wanted: impl Fn(&R) -> bool) -> Option<R> {
        self.rows::<R>().iter().find(|row| is_wanted(row)).cloned()
    }

    /// The row of the page's own subject, without which there is no page.
    pub fn own_row<R: Row<Game = Lufia2> + Clone>(&self, id: u16, is_wanted: impl Fn(&R) -> bool) -> Result<R> {
        let missing = || Error::invalid("id", id, format!("table {} of this image has no such row", R::TABLE));
        self.row(is_wanted).ok_or_else(|| R::read_all(self.lookup.game).err().unwrap_or_else(missing))
    }

    /// What the maps' scripts do, and where; nothing if `derivation`, which the page calls `part`, cannot be proved.
    pub fn occurrences(&self, part: &str, derivation: Derivation) -> &'a [Occurrence] {
        let game = self.lookup.game;
        let occurrences = self.or_leave_out("event_scripts", game.events().map(|events| &events.occurrences[..]));
        self.or_leave_out(part, game.prove(derivation).map(|_| occurrences))
    }

    /// The description of a row of `table`, on one line.
    pub fn description(&self, table: &str, id: u16) -> Option<String> {
        let found =
            self.row(|row: &Description| row.table == table && row.subject.as_ref().is_some_and(|it| it.id == id));
        let line = found?.text.split_whitespace().collect::<Vec<_>>().join(" ");
        Some(line).filter(|line| !line.is_empty())
    }

    /// A ref to a subject. A map gets its label, since some have no name.
    pub fn refer(&self, kind: Kind, id: u16) -> Ref {
        let subject = self.lookup.subjects.iter().find(|subject| (subject.kind, subject.id) == (kind, id));
        Ref::new(id, subject.map_or("", |subject| &subject.name))
    }

    pub fn labelled<'r>(&self, maps: impl IntoIterator<Item = &'r Ref>) -> Vec<Ref> {
        maps.into_iter().map(|map| self.refer(Kind::Map, map.id)).collect()
    }
}

/// Each of `refs` once, in the order of the ids.
pub(super) fn distinct<'r>(refs: impl IntoIterator<Item = &'r Ref>) -> Vec<Ref> {
    refs.into_iter().collect::<BTreeSet<_>>().into_iter().cloned().collect()
}

pub(super) fn has<'r>(refs: impl IntoIterator<Item = &'r Ref>, id: u16) -> bool {
    refs.into_iter().any(|row| row.id == id)
}
