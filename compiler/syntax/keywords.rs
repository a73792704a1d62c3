//! The keywords and their spellings, and what the type and target keywords stand for.

use rustc_hash::FxHashMap;

use super::ast::BasicType;

/// Entries such as `COLOR:COLOUR:Cr`: a keyword, and then its other spellings and short forms.
const SPELLINGS: &str = include_str!("spellings.txt");

/// The words with which the grammar's own statements begin.
pub const CORE_STATEMENTS: &str = "ARRAY BEGIN CALL CASE CONST CONTINUE DATA DIM DO ELSE ELSEIF \
    END ENDIF ENDPROC ENDSELECT ENDTYPE EXIT EXITIF FOR FUNCTION GLOBAL GOSUB GOTO IF LET LOOP \
    NEXT ON PARALLEL POP POSITIVE PROC PROCEDURE RECURSIVE REPEAT RETURN SELECT SHARED TYPE \
    UNTIL VAR WEND WHILE";

/// The other words of the grammar and the lexer.
const CORE_WORDS: &str = "ALL AND AS ASM AVAILABLE BANK BANKED BINARY BUT CSV DECLARES HAS IMPORT \
    IN INCLUDE IS JOY JOYSTICK LOAD MOD NOT OF ONLY OR READ READONLY RELATIVE REM SIGNED STEP TEXT \
    THEN TO UNBANKED WITH WRITE XOR";

const C64_TARGETS: &str = "C64 CPU6510 SID";
const OTHER_TARGETS: &str = "ATARI ATARIXL C128 C128Z C16 C64REU COCO COCO1 COCO2 COCO3 COLECO \
    CPC CPU6309 CPU6502 CPU6809 CPU7501 CPU8086 CPU8501 CPU8502 CPUSC61860 CPUSM83 CPUZ80 DRAGON \
    DRAGON32 DRAGON64 GB MO5 MSX MSX1 PC128OP PC1403 PCCGA PLUS4 POKEY SC3000 SG1000 TED TO8 \
    VG5000 VIC20 VZ200 ZX";

const TYPES: &[(&str, BasicType)] = &[
    ("ADDRESS", BasicType::Address),
    ("ATLAS", BasicType::Images),
    ("BIT", BasicType::Bit),
    ("BLIT", BasicType::Blit),
    ("BUFFER", BasicType::Buffer),
    ("BYTE", BasicType::Byte),
    ("COLOR", BasicType::Color),
    ("DOJOKA", BasicType::Dojoka),
    ("DWORD", BasicType::Dword),
    ("EFFECT", BasicType::Effect),
    ("FLOAT", BasicType::Float),
    ("IMAGE", BasicType::Image),
    ("IMAGEREF", BasicType::ImageRef),
    ("IMAGES", BasicType::Images),
    ("INT", BasicType::Integer),
    ("INTEGER", BasicType::Integer),
    ("LONG", BasicType::Long),
    ("MSPRITE", BasicType::Msprite),
    ("MUSIC", BasicType::Music),
    ("NUMBER", BasicType::Number),
    ("PATH", BasicType::Path),
    ("POSITION", BasicType::Position),
    ("SBYTE", BasicType::SignedByte),
    ("SEQUENCE", BasicType::Sequence),
    ("SINGLE", BasicType::Float),
    ("SPRITE", BasicType::Sprite),
    ("STRING", BasicType::String),
    ("TASK", BasicType::Thread),
    ("THREAD", BasicType::Thread),
    ("TILE", BasicType::Tile),
    ("TILEMAP", BasicType::Tilemap),
    ("TILES", BasicType::Tiles),
    ("TILESET", BasicType::Tileset),
    ("VECTOR", BasicType::Vector),
    ("WORD", BasicType::Word),
];

/// What may end a name. The longer of two that start alike comes first.
pub const SUFFIXES: [(&str, BasicType); 8] = [
    ("$$", BasicType::Dojoka),
    ("$", BasicType::String),
    ("&&", BasicType::Number),
    ("&", BasicType::Long),
    ("%", BasicType::Integer),
    ("#", BasicType::Byte),
    ("@", BasicType::SignedByte),
    ("!", BasicType::Float),
];

/// Every way to spell a keyword.
#[derive(Debug)]
pub struct Keywords {
    by_spelling: FxHashMap<&'static str, &'static str>,
    longest: usize,
}

impl Keywords {
    /// The keywords that exist whatever the signatures say.
    pub fn core() -> Self {
        let mut keywords = Self {
            by_spelling: FxHashMap::with_capacity_and_hasher(2000, Default::default()),
            longest: 0,
        };
        for entry in SPELLINGS.split_ascii_whitespace() {
            let keyword = entry.split(':').next().unwrap_or(entry);
            for spelling in entry.split(':') {
                keywords.insert(spelling, keyword);
            }
        }
        let lists = [CORE_STATEMENTS, CORE_WORDS, C64_TARGETS, OTHER_TARGETS];
        let words = lists.into_iter().flat_map(str::split_ascii_whitespace);
        for word in words.chain(TYPES.iter().map(|(word, _)| *word)) {
            keywords.declare(word);
        }
        keywords
    }

    /// Makes sure that a word is a keyword, and gives its full spelling.
    pub fn declare(&mut self, word: &'static str) -> &'static str {
        self.get(word).unwrap_or_else(|| {
            self.insert(word, word);
            word
        })
    }

    pub fn get(&self, spelling: &str) -> Option<&'static str> {
        self.by_spelling.get(spelling).copied()
    }

    /// The keyword that `text` starts with, and its length there. Keywords need no space after them.
    pub fn longest_prefix(&self, text: &str) -> Option<(&'static str, usize)> {
        let could_be_spelling = |byte: &u8| byte.is_ascii_graphic() && !b"(,:\"".contains(byte);
        let bytes = text.bytes().take(self.longest);
        (1..=bytes.take_while(could_be_spelling).count())
            .rev()
            .find_map(|length| Some((self.get(&text[..length])?, length)))
    }

    /// The full spellings, in no particular order.
    pub fn all(&self) -> impl Iterator<Item = &'static str> {
        let entries = self.by_spelling.iter();
        entries.filter_map(|(spelling, keyword)| (spelling == keyword).then_some(*keyword))
    }

    /// Each spelling with its keyword.
    #[cfg(test)]
    pub fn spellings(&self) -> impl Iterator<Item = (&'static str, &'static str)> {
        self.by_spelling
            .iter()
            .map(|(spelling, keyword)| (*spelling, *keyword))
    }

    fn insert(&mut self, spelling: &'static str, keyword: &'static str) {
        self.longest = self.longest.max(spelling.len());
        self.by_spelling.insert(spelling, keyword);
    }
}

pub fn is_listed(list: &str, word: &str) -> bool {
    list.split(' ').any(|listed| listed == word)
}

pub fn type_names() -> impl Iterator<Item = &'static str> {
    TYPES.iter().map(|(word, _)| *word)
}

/// The type that one or two words name, and how many words that takes.
pub fn type_named(first: &str, second: &str) -> Option<(BasicType, usize)> {
    match (first, second) {
        ("SIGNED", "BYTE") => Some((BasicType::SignedByte, 2)),
        ("SIGNED", "WORD") => Some((BasicType::Integer, 2)),
        ("SIGNED", "DWORD") => Some((BasicType::Long, 2)),
        _ => TYPES
            .iter()
            .find_map(|(word, found)| (*word == first).then_some((*found, 1))),
    }
}

/// Whether the target that these words name is the C64, and how many words it takes.
pub fn target_named(words: [&str; 3]) -> Option<(bool, usize)> {
    match words {
        ["JOY" | "JOYSTICK" | "SPRITE", "AVAILABLE", _] => Some((true, 2)),
        ["JOY" | "JOYSTICK" | "SPRITE", "NOT", "AVAILABLE"] => Some((false, 3)),
        [word, ..] if is_listed(C64_TARGETS, word) => Some((true, 1)),
        [word, ..] if is_listed(OTHER_TARGETS, word) => Some((false, 1)),
        _ => None,
    }
}
