//! The shortest way to store a text whose codes may each stand for several letters.

/// How much of the text a code stands for, and that code.
type Choice<'a> = (usize, &'a [u8]);

/// The codes that can begin at one place in a text, each after the length of what it spells.
pub(crate) type Choices<'a> = Vec<Choice<'a>>;

/// The fewest bytes that spell a text of `length`, or else the first place that no code gets past.
///
/// `list` adds the choices at a place; of two that do as well, the earlier is used. Always taking the longest could
/// miss a spelling that fits.
pub(crate) fn shortest<'a>(length: usize, list: impl Fn(usize, &mut Choices<'a>)) -> Result<Vec<u8>, usize> {
    // From each place on, working backwards: the size of the best spelling, and the choice that it begins with.
    let mut best: Vec<Option<(usize, Choice)>> = vec![None; length + 1];
    best[length] = Some((0, (0, &[])));
    let mut choices = Choices::new();
    for start in (0..length).rev() {
        list(start, &mut choices);
        let sized = choices.drain(..).filter_map(|choice| Some((choice.1.len() + best[start + choice.0]?.0, choice)));
        best[start] = sized.min_by_key(|&(size, _)| size);
    }
    let (mut codes, mut at) = (Vec::new(), 0);
    while at < length {
        let Some((_, (spelt, code))) = best[at] else { return Err(furthest_reached(length, list)) };
        codes.extend(code);
        at += spelt;
    }
    Ok(codes)
}

fn furthest_reached<'a>(length: usize, list: impl Fn(usize, &mut Choices<'a>)) -> usize {
    let (mut is_reached, mut choices) = (vec![false; length + 1], Choices::new());
    is_reached[0] = true;
    for start in 0..length {
        if is_reached[start] {
            list(start, &mut choices);
            choices.drain(..).for_each(|(spelt, _)| is_reached[start + spelt] = true);
        }
    }
    is_reached.iter().rposition(|&is_reached| is_reached).unwrap_or(0)
}
