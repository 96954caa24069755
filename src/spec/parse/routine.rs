//! Reading one routine of a spec.

use super::keys::{self, Keys, integer_in};
use super::table::start;
use super::value::{self, Within};
use crate::io::yaml::Node;
use crate::snes::Address;
use crate::snes::machine::{Linkage, Register, work_ram_index};
use crate::snes::state::WORK_RAM_SIZE;
use crate::spec::layout::{Layout, Start};
use crate::spec::mistakes::Scope;
use crate::spec::routine::{Home, Routine, Variable};

pub(super) const KEYS: [&str; 7] = ["at", "returns", "wide", "data_bank", "description", "inputs", "outputs"];
/// The keys that an input or an output has besides those of its value.
pub(super) const VARIABLE_KEYS: [&str; 4] = ["name", "description", "at", "default"];
const MOST_VARIABLES: usize = 64;

pub(super) fn parse(name: &str, node: Node, scope: Scope, within: Within) -> Option<Routine> {
    let keys = Keys::of(node, &KEYS, scope)?;
    let at = keys.required("at", |text| match start(text, within.context.mapping)? {
        Start::Address(address) => Ok(address),
        Start::Offset(_) => Err("code depends on its bank, so write an address, such as $C0:8111".to_owned()),
    });
    let linkage = keys.optional("returns", |word| match word.to_lowercase().as_str() {
        "short" | "rts" => Ok(Linkage::Jsr),
        "long" | "rtl" => Ok(Linkage::Jsl),
        _ => Err("write short for a routine that ends in RTS, or long for RTL".to_owned()),
    });
    let widened = keys.list("wide", 3, |word| match word.to_lowercase().as_str() {
        "a" => Ok(0),
        "index" | "x" | "y" => Ok(1),
        _ => Err("write a, index, or both".to_owned()),
    });
    let wide = [0, 1].map(|register| widened.contains(&register));
    let data_bank = keys.optional("data_bank", integer_in(0..=0xFF)).map(|bank| bank as u8);
    let [inputs, outputs] = ["inputs", "outputs"].map(|key| variables(&keys, key, wide[1], within));
    Some(Routine {
        name: name.to_owned(),
        at: at?,
        linkage: linkage.unwrap_or(Linkage::Jsl),
        wide,
        data_bank,
        inputs,
        outputs,
    })
}

fn variables(keys: &Keys, key: &str, is_index_wide: bool, within: Within) -> Vec<Variable> {
    let Some(node) = keys.node(key) else { return Vec::new() };
    let nodes = node.list().filter(|nodes| nodes.len() <= MOST_VARIABLES);
    let nodes = keys.scope.ok(node.line(), nodes.ok_or(format!("`{key}` must be a list of at most {MOST_VARIABLES}")));
    let mut variables: Vec<Variable> = Vec::new();
    for node in nodes.into_iter().flatten() {
        let Some(keys) = Keys::named(node, &[&VARIABLE_KEYS[..], &value::KEYS].concat(), keys.scope) else { continue };
        let Some(variable) = variable(&keys, key == "inputs", is_index_wide, within) else { continue };
        if variables.iter().any(|other| other.name.eq_ignore_ascii_case(&variable.name)) {
            keys.refuse("name", format!("another of the {key} has this name; give each its own"));
        }
        variables.push(variable);
    }
    variables
}

fn variable(keys: &Keys, is_input: bool, is_index_wide: bool, within: Within) -> Option<Variable> {
    let (name, home) = (keys.required("name", keys::name), keys.required("at", home));
    let layout = value::parse(keys, Within { is_unpacked: true, ..within }, false)?;
    let room = match home? {
        Home::Register(Register::X | Register::Y) if is_input && !is_index_wide => 1,
        Home::Register(_) => 2,
        Home::Ram(address) => WORK_RAM_SIZE - work_ram_index(address),
    };
    let mistake = match (&layout, layout.size()) {
        (_, Some(size)) if size > room => Some(format!("it has {size} bytes, and there is room for {room}")),
        (Layout::Number(_), _) | (Layout::Bytes(_), Some(_)) => None,
        _ if is_input => Some("an input is a number, or bytes with a `length`".to_owned()),
        (_, None) if matches!(home?, Home::Register(_)) => Some("in a register, it needs a fixed size".to_owned()),
        _ if layout.is_picture() => Some("give it as bytes here, and as tiles in the field that unpacks it".to_owned()),
        _ => None,
    };
    keys.scope.ok(keys.line, mistake.map_or(Ok(()), Err))?;
    let mut variable = Variable { name: name?.to_owned(), home: home?, layout, default: None };
    variable.default = keys.optional("default", |text| variable.encode(text));
    Some(variable)
}

fn home(text: &str) -> Result<Home, String> {
    match (text.to_lowercase().as_str(), text.parse::<Address>()) {
        ("a", _) => Ok(Home::Register(Register::A)),
        ("x", _) => Ok(Home::Register(Register::X)),
        ("y", _) => Ok(Home::Register(Register::Y)),
        (_, Ok(address)) if address.is_work_ram() => Ok(Home::Ram(address)),
        _ => Err("write a, x, y, or an address in work RAM such as $7E:05E5".to_owned()),
    }
}
