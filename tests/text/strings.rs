use fastrand::Rng;

use crate::support::*;

const SCALARS: usize = 4;
const ELEMENTS: usize = 4;

/// Writes random string statements, and works out what they do.
struct Writer {
    rng: Rng,
    values: [Vec<u8>; SCALARS + ELEMENTS],
}

fn name(index: usize) -> String {
    match index.checked_sub(SCALARS) {
        Some(element) => format!("list$({element})"),
        None => format!("s{index}$"),
    }
}

fn part(text: &[u8], skip: usize, count: usize) -> Vec<u8> {
    text.iter().copied().skip(skip).take(count).collect()
}

fn position(text: &[u8], part: &[u8]) -> Option<usize> {
    (0..text.len()).find(|&at| text[at..].starts_with(part))
}

impl Writer {
    /// `zero` is a variable, so that adding it keeps a number from being a constant.
    fn number(&mut self, depth: u32) -> (String, usize) {
        match self.rng.u8(..if depth == 0 { 3 } else { 7 }) {
            0 => ("1".into(), 1),
            choice @ (1 | 2) => {
                let limit = [4, 12, 300][self.rng.usize(..3)];
                let n = self.rng.usize(..limit);
                (format!("{n}{}", if choice == 1 { "" } else { "+zero" }), n)
            }
            choice => {
                let [(a, first), (b, second)] = [(); 2].map(|()| self.text(depth - 1));
                match choice {
                    3 => (format!("LEN({a})"), first.len()),
                    4 => (
                        format!("ASC({a})"),
                        first.first().copied().unwrap_or(0).into(),
                    ),
                    5 => (
                        format!("INSTR({a},{b})"),
                        position(&first, &second).map_or(0, |at| at + 1),
                    ),
                    _ => {
                        let (sign, holds) =
                            [("=", first == second), ("<", first < second)][self.rng.usize(..2)];
                        (format!("(({a}{sign}{b}) AND 3)"), 3 * usize::from(holds))
                    }
                }
            }
        }
    }

    fn text(&mut self, depth: u32) -> (String, Vec<u8>) {
        if depth == 0 || self.rng.u8(..5) == 0 {
            if self.rng.bool() {
                let index = self.rng.usize(..self.values.len());
                return (name(index), self.values[index].clone());
            }
            let length = [0, 1, 1, 2, 9][self.rng.usize(..5)];
            let digits: String = (0..length).map(|_| self.rng.char('0'..='3')).collect();
            return (format!("\"{digits}\""), digits.into_bytes());
        }
        let [(a, first), (b, second)] = [(); 2].map(|()| self.text(depth - 1));
        let (n, count) = self.number(depth - 1);
        let (source, value) = match self.rng.u8(..19) {
            0 => (format!("LEFT$({a},{n})"), part(&first, 0, count)),
            1 => (
                format!("RIGHT$({a},{n})"),
                part(&first, first.len().saturating_sub(count), count),
            ),
            2 => (format!("MID$({a},3,{n})"), part(&first, 2, count)),
            3 if (1..=255).contains(&count) => {
                (format!("MID$({a},{n},1)"), part(&first, count - 1, 1))
            }
            4 => (format!("STR$({n})"), count.to_string().into_bytes()),
            5 => (
                format!("CHR$(48+(({n}) AND 3))"),
                vec![48 + (count & 3) as u8],
            ),
            6 => (format!("DUP({a},{n})"), first.repeat(count.min(255))),
            7 => (format!("FLIP$({a})"), first.into_iter().rev().collect()),
            8 => (
                format!("IF({n},{a},{b})"),
                if count != 0 { first } else { second },
            ),
            9 => (format!("same[{a}]"), first),
            10 => {
                let (mut kept, mut rest) = (Vec::new(), &first[..]);
                while let Some(at) = position(rest, &second).filter(|_| !second.is_empty()) {
                    kept.extend(&rest[..at]);
                    rest = &rest[at + second.len()..];
                }
                (format!("({a}-{b})"), [&kept, rest].concat())
            }
            11 => {
                let (before, after) = second.split_at(count.min(second.len()));
                let whole = [before, &first, after].concat();
                (format!("INSERT({a},{b},{n})"), whole)
            }
            12 if (1..=255).contains(&count) => {
                let mut whole = second;
                let covered = whole.iter_mut().skip(count - 1);
                covered.zip(first).for_each(|(old, new)| *old = new);
                (format!("INST({a},{b},{n})"), whole)
            }
            13 => (format!("SPACE({n})"), vec![b' '; count]),
            14 => (format!("BIN((WORD)({n}))"), format!("{count:016b}").into()),
            // A small letter in PETSCII has the code of a capital in ASCII.
            15 => (format!("HEX((WORD)({n}))"), format!("{count:04X}").into()),
            _ => (format!("({a}+{b})"), [first, second].concat()),
        };
        (source, part(&value, 0, 255))
    }

    fn statement(&mut self) -> String {
        let index = self.rng.usize(..self.values.len());
        // Shallow values leave some variables with the cheaper kinds of storage.
        let depth = self.rng.u32(..4);
        let (target, (source, value)) = (name(index), self.text(depth));
        let old = &mut self.values[index];
        match self.rng.u8(..7) {
            0 => {
                *old = part(&[&old[..], &value].concat(), 0, 255);
                format!("{target}={target}+{source}")
            }
            1 => {
                old.resize(old.len().max(value.len()), b' ');
                old.iter_mut()
                    .skip(1)
                    .zip(value)
                    .for_each(|(old, new)| *old = new);
                format!("MID$({target},2)={source}")
            }
            2 => {
                let other = self.rng.usize(..self.values.len());
                self.values.swap(index, other);
                format!("SWAP {target},{}", name(other))
            }
            _ => {
                *old = value;
                format!("{target}={source}")
            }
        }
    }
}

#[test]
fn random_statements_agree_with_a_model() {
    for seed in 0..36 {
        let mut writer = Writer {
            rng: Rng::with_seed(seed),
            values: Default::default(),
        };
        let mut source = format!(
            "CLS\nDIM list$({ELEMENTS})\nPOKE 679,0: zero=0: zero=PEEK(679)\n\
             PROCEDURE same[t$]\nRETURN t$\nEND PROC\n\
             PROCEDURE show[t$]\nsum=0\nFOR i=1 TO LEN(t$): sum=(sum+sum+sum+PICK(t$,i-1)) AND 4095: NEXT\n\
             PRINT LEN(t$);\" \";sum\nEND PROC\n"
        );
        for _ in 0..[4, 40][seed as usize % 2] {
            source += &(writer.statement() + "\n");
        }
        let mut expected = String::new();
        for (index, value) in writer.values.iter().enumerate() {
            source += &format!("show[{}]\n", name(index));
            let sum = value
                .iter()
                .fold(0, |sum, &code| (3 * sum + u32::from(code)) & 4095);
            expected += &format!("{} {sum}\n", value.len());
        }
        let found = compile(&source).run(1000, "").text();
        assert_eq!(found.trim_end(), expected.trim_end(), "{source}");
    }
}

#[test]
fn running_out_of_room_stops_with_a_message() {
    let source = "CLS\nDIM a$(400)\nFOR i=0 TO 399: a$(i)=SPACE(200): NEXT\nPRINT \"done\"";
    let c64 = compile(source).run(500, "");
    assert_eq!(c64.text().trim(), "Out of string space");
}

#[test]
fn literals_are_checked() {
    assert!(errors("PRINT \"5€\"").contains("no character `€`"));
    assert!(compile("PRINT \"café\"").warnings.contains("no `é`"));
    assert!(errors("PRINT \"{300}\"").contains("300 is above 255"));
    assert!(errors(&format!("a$=\"{}\"", "x".repeat(256))).contains("256 characters"));
    assert!(compile("PRINT \"{rde}\"").warnings.contains("`{rde}`"));
}
