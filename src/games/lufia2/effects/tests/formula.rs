//! Working out a formula such as `(attack + strength) * 3` for one battle.

use std::iter::Peekable;
use std::str::SplitWhitespace;

type Words<'a> = Peekable<SplitWhitespace<'a>>;

pub fn evaluate(formula: &str, stat: &dyn Fn(&str) -> i32) -> i32 {
    sum(&mut formula.replace('(', " ( ").replace(')', " ) ").split_whitespace().peekable(), stat)
}

fn sum(words: &mut Words, stat: &dyn Fn(&str) -> i32) -> i32 {
    let mut total = product(words, stat);
    while let Some(sign) = words.next_if(|word| ["+", "-"].contains(word)) {
        total += product(words, stat) * if sign == "+" { 1 } else { -1 };
    }
    total
}

fn product(words: &mut Words, stat: &dyn Fn(&str) -> i32) -> i32 {
    let mut total = operand(words, stat);
    while let Some(sign) = words.next_if(|word| ["*", "/"].contains(word)) {
        total = if sign == "*" { total * operand(words, stat) } else { total / operand(words, stat) };
    }
    total
}

fn operand(words: &mut Words, stat: &dyn Fn(&str) -> i32) -> i32 {
    match words.next().unwrap() {
        "-" => -operand(words, stat),
        "(" => {
            let inner = sum(words, stat);
            assert_eq!(words.next(), Some(")"));
            inner
        }
        word => word.parse().unwrap_or_else(|_| stat(word)),
    }
}
