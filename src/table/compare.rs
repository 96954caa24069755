//! Finding the parts in which two values differ.

use serde_json::Value;

use super::Shape;

/// Told of each change: the field, what it is, and its old and new value.
type Found<'a> = dyn FnMut(Option<&str>, &Shape, &Value, &Value) + 'a;

/// Calls `found` with each smallest part of `field` that differs. No field means the whole row.
pub(crate) fn compare(field: Option<&str>, shape: &Shape, old: &Value, new: &Value, found: &mut Found) {
    if is_same(shape, old, new) {
        return;
    }
    let has_parts = |entry: &Value| entry.is_array() || is_map(shape.entry(), entry);
    match (old, new) {
        (Value::Object(old_fields), Value::Object(new_fields)) if !shape.is_ref() => {
            let added = new_fields.keys().filter(|key| !old_fields.contains_key(*key));
            for key in old_fields.keys().chain(added) {
                let part = field.map_or_else(|| key.clone(), |field| format!("{field}.{key}"));
                compare(Some(&part), shape.part(key), &old[key], &new[key], found);
            }
        }
        (Value::Array(old), Value::Array(new)) if old.len() == new.len() && old.iter().all(has_parts) => {
            for (index, (old, new)) in old.iter().zip(new).enumerate() {
                compare(Some(&format!("{}[{index}]", field.unwrap_or_default())), shape.entry(), old, new, found);
            }
        }
        _ => found(field, shape, old, new),
    }
}

/// Whether the value has fields of its own, which a ref does not count as having.
pub(crate) fn is_map(shape: &Shape, value: &Value) -> bool {
    value.is_object() && !shape.is_ref()
}

/// Equality that ignores the names which are another table's: in refs, in scripts' comments, and those of rows.
pub(crate) fn is_same(shape: &Shape, old: &Value, new: &Value) -> bool {
    let code = |line| instruction_and_comment(line).0;
    match (shape.required(), old, new) {
        (Shape::NameOf(_), ..) => true,
        (Shape::Script, Value::Array(old), Value::Array(new)) => old.iter().map(code).eq(new.iter().map(code)),
        (_, Value::Array(old), Value::Array(new)) => {
            old.len() == new.len() && old.iter().zip(new).all(|(old, new)| is_same(shape.entry(), old, new))
        }
        (_, Value::Object(_), Value::Object(_)) if shape.is_ref() => old["id"] == new["id"],
        (_, Value::Object(fields), Value::Object(others)) => {
            fields.len() == others.len() && fields.iter().all(|(key, part)| is_same(shape.part(key), part, &new[key]))
        }
        _ => old == new,
    }
}

/// A script's line, split at its comment.
pub(crate) fn instruction_and_comment(line: &Value) -> (&str, Option<&str>) {
    crate::asm::split_comment(line.as_str().unwrap_or_default())
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn only_a_script_has_comments_and_only_outside_its_quotes() {
        let lines = Shape::List { of: Box::new(Shape::Text), length: None };
        let (old, new) = (json!(["cast 1 ; Bolt"]), json!(["cast 1 ; Volt"]));
        assert!(is_same(&Shape::Script, &old, &new));
        assert!(is_same(&Shape::Script, &json!([r#"say "\\";a"#]), &json!([r#"say "\\" ; b"#])));
        assert!(!is_same(&lines, &old, &new));
        assert!(!is_same(&Shape::Script, &json!([r#"say "\"a ; b""#]), &json!([r#"say "\"a ; c""#])));
    }
}
