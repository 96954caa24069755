//! Searching for words in any alphabet whose letters are in order, by the distances between their codes.

use std::cmp::Reverse;
use std::collections::HashMap;

use super::{Hints, Hit, Hits, Search, best, check_count};
use crate::{Error, Result};

const MOST_LETTERS: usize = 256;
/// Each of these may start at any code.
const RUNS: [(char, char); 3] = [('A', 'Z'), ('a', 'z'), ('0', '9')];

/// One letter or digit of the words.
#[derive(Clone, Copy)]
struct Letter {
    position: usize,
    run: usize,
    /// Its place in its run.
    rank: u8,
}

/// The codes that one place in the image would give the letters.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
struct Alphabet {
    /// Bytes to a letter. The second is the same for all, as the attributes of a tilemap are.
    width: usize,
    second_byte: u8,
    /// The code of the first of each run that the words use.
    firsts: [Option<u8>; 3],
    space: Option<u8>,
}

impl Search<'_> {
    /// Where the image has `words`, in one or two bytes to a letter. Any other sign in them stands for any one code.
    pub fn text(&self, words: &str) -> Result<Hits> {
        let signs: Vec<char> = words.trim().chars().collect();
        check_count("letters", signs.len(), 1..=MOST_LETTERS)?;
        let letter = |(position, &sign): (usize, &char)| {
            let run = RUNS.iter().position(|&(first, last)| (first..=last).contains(&sign))?;
            Some(Letter { position, run, rank: sign as u8 - RUNS[run].0 as u8 })
        };
        let letters: Vec<Letter> = signs.iter().enumerate().filter_map(letter).collect();
        let pairs = letters.iter().flat_map(|one| letters.iter().map(move |other| (one, other)));
        let pairs: Vec<_> =
            pairs.filter(|(one, other)| one.run == other.run && one.position < other.position).collect();
        // Equal or neighbouring codes are common in any data, so the widest step rules out the most.
        let widest = pairs.iter().max_by_key(|(one, other)| one.rank.abs_diff(other.rank)).filter(|_| pairs.len() >= 3);
        let Some(&(one, other)) = widest.filter(|(one, other)| one.rank != other.rank) else {
            return Err(Error::invalid(
                "text",
                format!("{words:?}"),
                "give three or more different letters of one case",
            ));
        };

        let mut found = Vec::new();
        let step = other.rank.wrapping_sub(one.rank);
        for width in [1, 2] {
            let Some(last) = self.image.len().checked_sub(signs.len() * width) else { continue };
            let codes = self.image[one.position * width..][..=last].iter().zip(&self.image[other.position * width..]);
            let starts = codes.enumerate().filter(|(_, (one, other))| other.wrapping_sub(**one) == step);
            found
                .extend(starts.filter_map(|(at, _)| Some((alphabet(&self.image[at..], width, &letters, &signs)?, at))));
        }
        // A game has few alphabets, so the one that most hits agree on comes first.
        let mut uses: HashMap<Alphabet, usize> = HashMap::new();
        found.iter().for_each(|(alphabet, _)| *uses.entry(*alphabet).or_default() += 1);
        let found = found.into_iter().map(|(alphabet, at)| (Reverse(uses[&alphabet]), alphabet, at)).collect();
        let hints = Hints {
            none: "try a part of one word, since a game may pack its text or have codes for pairs of letters",
            many: "give a longer or rarer word",
        };
        Ok(best(found, hints, |(_, alphabet, offset)| {
            let field = format!("fields: [{{name: text, type: text, length: {}}}]", signs.len() * alphabet.width);
            let keys =
                [format!("at: {}", self.address(offset)), "rows: 1".into(), "characters: game.tbl".into(), field];
            Hit { remark: Some(alphabet.summary()), characters: Some(alphabet.to_tbl()), ..self.hit(offset, &keys) }
        }))
    }
}

/// The alphabet in which `stored` starts with the words, if there is one.
fn alphabet(stored: &[u8], width: usize, letters: &[Letter], signs: &[char]) -> Option<Alphabet> {
    let second_byte_of = |position: usize| if width == 2 { stored[2 * position + 1] } else { 0 };
    let (mut firsts, second_byte) = ([None; 3], second_byte_of(letters[0].position));
    for &Letter { position, run, rank } in letters {
        let first = stored[position * width].checked_sub(rank)?;
        if *firsts[run].get_or_insert(first) != first || second_byte_of(position) != second_byte {
            return None;
        }
    }
    let space = signs.iter().position(|&sign| sign == ' ').filter(|&at| second_byte_of(at) == second_byte);
    Some(Alphabet { width, second_byte, firsts, space: space.map(|position| stored[position * width]) })
}

impl Alphabet {
    fn runs(&self) -> impl Iterator<Item = (u8, (char, char))> {
        self.firsts.into_iter().zip(RUNS).filter_map(|(first, run)| Some((first?, run)))
    }

    fn summary(&self) -> String {
        let mut parts: Vec<String> = self.runs().map(|(code, (first, _))| format!("{first} is ${code:02X}")).collect();
        parts.extend(self.space.map(|code| format!("a space is ${code:02X}")));
        parts.extend((self.width == 2).then(|| format!("${:02X} follows each", self.second_byte)));
        parts.join(", ")
    }

    fn to_tbl(self) -> String {
        let letters = self.runs().flat_map(|(code, (first, last))| (code..=u8::MAX).zip(first..=last));
        let by_code: std::collections::BTreeMap<u8, char> = letters.chain(self.space.map(|code| (code, ' '))).collect();
        let line = |(code, letter): (u8, char)| {
            format!("{}={letter}\n", hex::encode_upper(&[code, self.second_byte][..self.width]))
        };
        by_code.into_iter().map(line).collect()
    }
}
