//! Leaving out of a module what opening a dump and making its guide do not need.
//!
//! Each such function only traps, and the page then asks the whole module. So a mistake here costs time, and never
//! gives a wrong answer.

use std::collections::BTreeSet;

use walrus::ir::{Call, Visitor, dfs_in_order};
use walrus::{ExportItem, Function, FunctionId, FunctionKind, Module};

/// The calls of `web/engine` that are kept. So are wasm-bindgen's own, whose names start with `__`.
const KEPT_CALLS: &str = "checkSize kindOf verify demoDump demoState opened_new opened_summary opened_guide";
/// A function is left out if its name has any of these words.
const LEFT_OUT: &str = "\
    romdelve::edit:: table::store:: write_back ::limits:: ::relocate::table ::relocate::resources ::assembly:: \
    world::write records::write effects::write script::write \
    romdelve::diff:: ::comparison:: romdelve::spec:: ::slashem:: ::rogue:: golden_sun::tables games::program::recognise io::elf \
    ::tiled:: games::project games::patching cave::search snes::patch::bps snes::state::mesen \
    Reader>::rows Reader>::store Reader>::place Reader>::writer ::move_all \
    schemars:: js_sys saphyr granit rayon \
    calamine rust_xlsxwriter zip::write zopfli sevenz lzma bz2 ruzstd deflate64";

pub fn lighten(module: &mut Module) {
    let is_left_out = |name: &String| LEFT_OUT.split(' ').any(|word| name.contains(word));
    let named = module.funcs.iter().filter(|function| function.name.as_ref().is_some_and(is_left_out));
    let named = BTreeSet::from_iter(named.map(Function::id));
    // A closure's own name says nothing, but what it calls does.
    let is_closure =
        |function: &&Function| function.name.as_ref().is_some_and(|name| name.contains("FnOnce::call_once"));
    let closures = module.funcs.iter().filter(is_closure).filter(|closure| !callees(closure).is_disjoint(&named));
    let mut left_out = Vec::from_iter(closures.map(Function::id).chain(named.iter().copied()));
    for export in module.exports.iter() {
        let is_kept = export.name.starts_with("__") || KEPT_CALLS.split(' ').any(|call| call == export.name);
        if let (ExportItem::Function(function), false) = (export.item, is_kept) {
            left_out.push(function);
        }
    }

    for id in left_out {
        if let FunctionKind::Local(function) = &mut module.funcs.get_mut(id).kind {
            let mut body = function.builder_mut().func_body();
            body.instrs_mut().clear();
            body.unreachable();
        }
    }
    walrus::passes::gc::run(module);
}

fn callees(function: &Function) -> BTreeSet<FunctionId> {
    struct Callees(BTreeSet<FunctionId>);
    impl Visitor<'_> for Callees {
        fn visit_call(&mut self, call: &Call) {
            self.0.insert(call.func);
        }
    }
    let mut found = Callees(BTreeSet::new());
    if let FunctionKind::Local(function) = &function.kind {
        dfs_in_order(&mut found, function, function.entry_block());
    }
    found.0
}
