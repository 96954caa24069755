//! Choosing the colour numbers of a redrawn picture, so that it still looks right in its other palettes.

use std::cmp::Reverse;

use super::artwork::{Artwork, Palette};
use super::drawing::{MOST_COLOURS, Pixel};
use crate::picture::tiles::PALETTE_COLOURS;

/// The new picture as one monster is to look.
pub(super) struct View<'a> {
    pub old_palette: Palette,
    pub pixels: &'a [Pixel],
}

/// A pixel's colour in each view. Every ink needs a colour number of its own.
type Ink = Vec<u16>;

/// How well a colour number suits an ink, from best to worst.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Fit {
    /// The number has this ink already.
    Same,
    /// The ink is painted over the number's old one, which is gone.
    Successor,
    /// The old picture does not use the number.
    Spare,
    /// The number's old ink is gone.
    Vacated,
    /// The number's old ink is still there, but has a second number.
    Double,
}

/// The picture that all of `views` show. Its palettes are the old ones, with new colours in their spare places.
pub(super) fn redraw(old: &Artwork, views: &[View]) -> Result<Artwork, &'static str> {
    let (inks, ink_at) = inks_of(views)?;
    let old_inks: Vec<Ink> =
        (0..PALETTE_COLOURS).map(|number| views.iter().map(|view| view.old_palette[number]).collect()).collect();

    let mut palettes = old.palettes.clone();
    let mut number_of: Vec<Option<u8>> = vec![None; inks.len()];
    let mut ink_of = [None; PALETTE_COLOURS];
    for (fit, ink, number) in pairings(old, &old_inks, &inks, &ink_at) {
        if number_of[ink].is_none() && ink_of[number].is_none() {
            (number_of[ink], ink_of[number]) = (Some(number as u8), Some(ink));
            if fit == Fit::Spare {
                palettes.iter_mut().for_each(|palette| palette[number] = inks[ink][0]);
            }
        }
    }

    // Two numbers may look alike here and differ in another palette, so an untouched pixel keeps its own.
    let still_gives =
        |number: usize, ink: usize| number != 0 && ink_of[number].is_none() && old_inks[number] == inks[ink];
    let number = |at: usize, ink: usize| {
        old.numbers.get(at).copied().filter(|&number| still_gives(number.into(), ink)).or(number_of[ink])
    };
    let numbers = ink_at.iter().enumerate().map(|(at, ink)| ink.and_then(|ink| number(at, ink)).unwrap_or(0));
    Ok(Artwork { palettes, numbers: numbers.collect() })
}

/// The different inks, and which of them each pixel has.
fn inks_of(views: &[View]) -> Result<(Vec<Ink>, Vec<Option<usize>>), &'static str> {
    let mut inks: Vec<Ink> = Vec::new();
    let mut ink_at = vec![None; views[0].pixels.len()];
    for (at, found) in ink_at.iter_mut().enumerate() {
        if views.iter().all(|view| view.pixels[at].is_none()) {
            continue;
        }
        let ink: Ink =
            views.iter().map(|view| view.pixels[at]).collect::<Option<_>>().ok_or("their outlines differ")?;
        *found = Some(inks.iter().position(|known| *known == ink).unwrap_or_else(|| {
            inks.push(ink);
            inks.len() - 1
        }));
        if inks.len() > MOST_COLOURS {
            return Err("together they need more colour numbers than a palette has");
        }
    }
    Ok((inks, ink_at))
}

/// Every ink with every number: the best fits first, and among equal ones those that share most pixels.
fn pairings(old: &Artwork, old_inks: &[Ink], inks: &[Ink], ink_at: &[Option<usize>]) -> Vec<(Fit, usize, usize)> {
    let mut shared = vec![[0_usize; PALETTE_COLOURS]; inks.len()];
    for (ink, &number) in ink_at.iter().zip(&old.numbers) {
        if let Some(ink) = *ink {
            shared[ink][usize::from(number)] += 1;
        }
    }
    let fit = |ink: usize, number: usize| {
        if !old.numbers.contains(&(number as u8)) {
            Fit::Spare
        } else if old_inks[number] == inks[ink] {
            Fit::Same
        } else if inks.contains(&old_inks[number]) {
            Fit::Double
        } else if shared[ink][number] > 0 {
            Fit::Successor
        } else {
            Fit::Vacated
        }
    };
    let pairs = (0..inks.len()).flat_map(|ink| (1..PALETTE_COLOURS).map(move |number| (ink, number)));
    let mut pairings: Vec<_> = pairs.map(|(ink, number)| (fit(ink, number), ink, number)).collect();
    pairings.sort_by_key(|&(fit, ink, number)| (fit, Reverse(shared[ink][number])));
    pairings
}
