//! `romdelve::number`

use std::ops::RangeInclusive;

use romdelve::number::Integer;
use romdelve::{Result, number};

fn free_items() {
    implements! { u8: Integer }
    implements! { u16: Integer }
    implements! { u32: Integer }
    implements! { u64: Integer }
    implements! { usize: Integer }
    implements! { i8: Integer }
    implements! { i16: Integer }
    implements! { i32: Integer }
    implements! { i64: Integer }
    fn bounds<T: Integer>() {
        implements! { T: TryFrom<i128> + Copy + Ord }
    }
    fn parse<T: Integer>(text: &str) -> Result<T> {
        number::parse(text)
    }
    fn parse_list<T: Integer + Into<u16>>(text: &str) -> Result<Vec<T>>
    where
        RangeInclusive<T>: Iterator<Item = T>,
    {
        number::parse_list(text)
    }
    fn parse_range<T: Integer>(text: &str) -> Result<RangeInclusive<T>> {
        number::parse_range(text)
    }
}
