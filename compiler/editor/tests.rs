//! Formatting, renaming, fixes and signatures, on text in memory.

use std::fs;
use std::path::{Path, PathBuf};

use super::*;
use crate::source::MemoryFiles;

const MAIN: &str = "game.bas";

fn formatted_as(text: &str, layout: Layout) -> String {
    let once = |text: &str| {
        let formatted = format_lines(MAIN.as_ref(), text.as_bytes(), layout);
        assert_eq!(formatted.diagnostics, []);
        formatted.output.unwrap().join("\n")
    };
    let result = once(text);
    assert_eq!(once(&result), result, "a second pass changes it");
    result
}

fn formatted(text: &str) -> String {
    formatted_as(text, Layout::SameLines)
}

#[test]
fn keywords_are_spelt_out_and_tokens_spaced() {
    for (written, wanted) in [
        (
            "Foz=1Toa Stp-2:?z*-1;Ch(z-1):Nx",
            "FOR z = 1 TO a STEP -2: PRINT z * -1; CHR$(z - 1): NEXT",
        ),
        (
            "Dip As8BIT(5),q AsWo=#{1,2}",
            "DIM p AS BYTE (5), q AS WORD = #{1, 2}",
        ),
        ("++a : --b", "INC a: DEC b"),
        (
            "COLOUR BORDER RED:a$=MID$ ( b$,1 )",
            "COLOUR BORDER RED: a$ = MID$(b$, 1)",
        ),
        (
            "x=( BYTE )-y+PEEK( 2 )-f [1 , [t]]",
            "x = (BYTE) -y + PEEK(2) - f[1, [t]]",
        ),
        (
            "foes( i ) . x=SCREEN WIDTH-1",
            "foes(i).x = SCREEN WIDTH - 1",
        ),
        (
            "LOCATE ,5:PEN RED:PRINT@1,\"a  b\" ;",
            "LOCATE , 5: PEN RED: PRINT @1, \"a  b\";",
        ),
        ("[again :]GOTO again", "[again:] GOTO again"),
        ("CLS   REM  as  it   was  ", "CLS REM  as  it   was"),
        ("INCLUDE   \"a b.bas\"", "INCLUDE \"a b.bas\""),
        ("DATA 1,   2,3", "DATA 1,   2, 3"),
        (
            "BmEn(16):Ln (1,2)-(3,4)",
            "BITMAP ENABLE(16): LINE (1, 2) - (3, 4)",
        ),
        ("Paper=1", "Paper=1"),
    ] {
        assert_eq!(formatted(written), wanted);
    }
}

#[test]
fn blocks_are_indented() {
    let wanted = "\
TYPE point
  x AS BYTE
END TYPE
PROCEDURE walk[n]
  ' A comment goes with the code.
  SELECT CASE n
    CASE 1: CLS
    CASE ELSE
      IF n THEN
        DO: LOOP
      ELSE IF n > 1 THEN
        PRINT 1 + _
          2
      ELSE
        FOR i = 0 TO 1: WHILE i
          WEND
        NEXT
      ENDIF
  ENDSELECT
END PROC[n]

PROC old style
  LOOP
    REPEAT
    UNTIL 1
  END LOOP
END PROC
BEGIN GAMELOOP
  a = 1    ' Neighbours
  long = 2 ' line up.
END GAMELOOP
STORAGE \"disk\" AS \"two\"
  FILE \"a\"
ENDSTORAGE
";
    let flat: Vec<_> = wanted.split('\n').map(str::trim_start).collect();
    assert_eq!(formatted(&flat.join("\n")), wanted);
    assert_eq!(formatted(&flat.join("\n\t ")), wanted);
}

#[test]
fn line_numbers_and_assembly_stay() {
    assert_eq!(
        formatted("' Top\n5Do\n100Cl\nBEGIN ASM\n\tlda #1 ; x\nEND ASM\n110Lp"),
        "' Top\n5   DO\n100   CLS\n      BEGIN ASM\n\tlda #1 ; x\n      END ASM\n110 LOOP"
    );
}

#[test]
fn a_block_left_open_ends_with_its_procedure() {
    assert_eq!(
        formatted("NEXT\nPROCEDURE a\nDO\nEND PROC\nIF x THEN ' nothing\nCLS"),
        "NEXT\nPROCEDURE a\n  DO\nEND PROC\nIF x THEN ' nothing\nCLS"
    );
}

#[test]
fn a_line_may_be_continued_any_number_of_times() {
    let text = format!("x ={}\n  1", " _\n ".repeat(100_000) + " _");
    assert_eq!(formatted(&text), text);
}

#[test]
fn splitting_gives_each_statement_a_line() {
    assert_eq!(
        formatted_as("1top:Fot=1To4:Ift Th:?t:Ei:Nx' done\n2Gotop", Layout::Split),
        "1 top: FOR t = 1 TO 4\n    IF t THEN\n      PRINT t\n    ENDIF\n  NEXT ' done\n2 GOTO top"
    );
}

#[test]
fn a_file_is_saved_as_it_was() {
    let (before, after) = (
        "Do\r\n\u{a0}?\"£\"'é𝄞 \nLp\r \n\r\r\n",
        "DO\r\n  PRINT \"£\" 'é𝄞\nLOOP\r\r\r",
    );
    let utf16 = |to_bytes: fn(u16) -> [u8; 2]| {
        move |text: &str| Vec::from_iter(text.encode_utf16().flat_map(to_bytes))
    };
    let latin1 = |text: &str| {
        text.chars()
            .filter_map(|it| u8::try_from(it).ok())
            .collect()
    };
    let mixed = |text: &str| {
        text.split('é')
            .map(str::as_bytes)
            .collect::<Vec<_>>()
            .join(&0xe9)
    };
    type Encoder<'e> = &'e dyn Fn(&str) -> Vec<u8>;
    let encodings: [(&str, Encoder); 8] = [
        ("", &|text| text.into()),
        ("\u{feff}", &|text| text.into()),
        ("", &latin1),
        ("", &mixed),
        ("", &utf16(u16::to_le_bytes)),
        ("", &utf16(u16::to_be_bytes)),
        ("\u{feff}", &utf16(u16::to_le_bytes)),
        ("\u{feff}", &utf16(u16::to_be_bytes)),
    ];
    for (mark, encode) in encodings {
        for end in ["", "\x1a", "\x1a\r\n"] {
            let saved = encode(&format!("{mark}{before}{end}"));
            let new = format_file(MAIN.as_ref(), &saved, Layout::SameLines).output;
            assert_eq!(new, Some(encode(&format!("{mark}{after}{end}"))));
        }
    }
}

fn sources_under(path: &Path) -> Vec<PathBuf> {
    let entries = walkdir::WalkDir::new(path).sort_by_file_name().into_iter();
    let paths = entries.map(|entry| entry.unwrap().into_path());
    paths
        .filter(|it| it.extension().is_some_and(|end| end == "bas"))
        .collect()
}

/// The compiler sees nothing of a file but its statements and their lines.
#[test]
fn formatting_keeps_the_statements_of_every_case_and_game() {
    let statements = |bytes: &[u8], has_lines: bool| {
        let mut sources = SourceMap::default();
        let file = sources.add(MAIN, bytes);
        let (mut program, _) = syntax::parse(&DIALECT, &mut sources, file, &MemoryFiles::default());
        let lines = program
            .statements
            .iter()
            .map(|it| sources.line_number(it.span));
        let lines = Vec::from_iter(lines.filter(|_| has_lines));
        for statement in &mut program.statements {
            // END ASM is indented too.
            if let StatementKind::Asm { text, .. } = &mut statement.kind {
                text.truncate(text.trim_end_matches(' ').len());
            }
        }
        let shown = program.to_string();
        let unnumbered = shown.lines().map(|it| {
            it.trim_start()
                .trim_start_matches(|it: char| it.is_ascii_digit())
        });
        (lines, Vec::from_iter(unnumbered.map(str::to_owned)))
    };
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let mut count = 0;
    for path in ["tests", "examples"]
        .iter()
        .flat_map(|it| sources_under(&root.join(it)))
    {
        let saved = fs::read(&path).unwrap();
        for layout in [Layout::SameLines, Layout::Split] {
            let Some(once) = format_file(&path, &saved, layout).output else {
                assert!(decode(&saved).contains("error at line"), "{path:?}");
                continue;
            };
            let has_lines = layout == Layout::SameLines;
            assert_eq!(
                statements(&once, has_lines),
                statements(&saved, has_lines),
                "{path:?}"
            );
            assert_eq!(
                format_file(&path, &once, layout).output,
                Some(once),
                "{path:?}"
            );
            count += 1;
        }
    }
    assert!(count > 500);
}

/// A program, and the place that `|` marks in it.
fn marked(text: &str) -> (MemoryFiles, Document, Span) {
    let at = text.find('|').unwrap();
    let files = MemoryFiles::default().with(MAIN, text.replacen('|', "", 1));
    let document = Document::analyse(MAIN.as_ref(), &files, &Options::default()).unwrap();
    (files, document, Span::new(FileId::default(), at..at))
}

fn renamed(text: &str, new: &str) -> Result<String, String> {
    let (files, document, at) = marked(text);
    let mut text = document.sources.text(at.file).to_owned();
    for edit in rename(&[document], at, new, &files, &Options::default())?
        .iter()
        .rev()
    {
        text.replace_range(edit.span.range(), &edit.text);
    }
    Ok(text)
}

#[test]
fn a_rename_reaches_every_use_and_no_other() {
    // `@` is what is renamed, and `old` is something else.
    for text in [
        "GLOBAL @\n|@ = 1\nPROCEDURE p: INC @: END PROC\nPRINT \"old\" ' old",
        "GLOBAL \"@\"\n|@$ = \"\"\nPROCEDURE p: PRINT @$: END PROC",
        "old = 1\nPROCEDURE p[|@]\nFOR @ = 1 TO 2: NEXT @\nEND PROC\nPRINT old",
        "GLOBAL old\nold = 1\n|@: GOTO @\nBEGIN ASM\n jmp @ ; old\nEND ASM",
        "x = @[]\nPROCEDURE |@: n = 1\nASM lda _@_n\nEND PROC[2]\nASM jsr PROC@",
        "|@ = 1\nASM inc _@\n@ = 2 ON ZX",
        "CONST |@ = 1\nCONST @ = 1\nDIM a(@)",
        "TYPE t\n@ AS BYTE\nEND TYPE\nTYPE u\nold AS t\nEND TYPE\nDIM a AS u\na.old.|@ = 1",
        "TYPE |@\nold AS BYTE\nEND TYPE\nDIM a(2) AS @\nPROCEDURE p[b AS @]: END PROC",
        "MOVEMENT run LEFT WITH 1 USING |@\n@X = 9\nMOVE @ WITH run",
    ] {
        let wanted = text.replace('@', "fresh").replace('|', "");
        assert_eq!(renamed(&text.replace('@', "old"), "fresh"), Ok(wanted));
    }
    assert_eq!(renamed("Di|a:?a", "al").unwrap(), "Di al:?al");
    assert_eq!(renamed("|a$ = a$", "b$").unwrap(), "b$ = b$");
    assert_eq!(
        renamed("EXEC |a b\nPROC a b\nEND PROC", "c").unwrap(),
        "EXEC c\nPROC c\nEND PROC"
    );
}

#[test]
fn a_rename_that_would_change_the_program_is_refused() {
    for (text, new, reason) in [
        ("|a = 1: b = 2: PRINT a; b", "b", "would change"),
        ("CONST |a = 1, b = 1", "b", "would change"),
        (
            "GLOBAL g\ng = 1\nPROCEDURE p: |a = 2: END PROC",
            "g",
            "would change",
        ),
        (
            "GLOBAL \"p*\"\n|pa = 1\nPROCEDURE q: PRINT pa: END PROC",
            "a",
            "would change",
        ),
        (
            "GLOBAL \"p*\"\n|a = 1\nPROCEDURE q: pa = 2: END PROC",
            "pa",
            "would change",
        ),
        ("|a = 1\nb = 2 ON ZX", "b", "would change"),
        (
            "|top: CLS\nBEGIN ASM\nb: jmp top\nEND ASM",
            "b",
            "would change",
        ),
        ("|a: b: CLS", "b", "would have an error"),
        ("|a = 1\nPRINT a +", "b", "has an error"),
        ("|a = #[00]: PRINT a", "b", "would change"),
        ("COMMON |a", "b", "COMMON"),
        ("IMPORT DECLARES\nCALL |chrout[1]", "b", "IMPORT DECLARES"),
        (
            "MOVEMENT run LEFT WITH 1 USING a\n|aX = 9",
            "b",
            "takes its name from `a`",
        ),
        ("|a = 1", "PRINT", "not a name"),
        ("|a = 1", "b: END", "not a name"),
        ("|a = 1", "b$", "not a name"),
        ("|a = 1", "", "not a name"),
        ("|10 GOTO 10", "b", "no name"),
    ] {
        let refusal = renamed(text, new).unwrap_err();
        assert!(refusal.contains(reason), "{text}: {refusal}");
    }
}

#[test]
fn help_becomes_an_edit_that_mends_the_program() {
    for (written, wanted) in [
        ("PRNT 1", "PRINT 1"),
        ("print 1", "PRINT 1"),
        ("Zed = 1", "zed = 1"),
        ("Paper = 1", "paper = 1"),
        ("score$ = \"\": PRINT scroe$", "score$ = \"\": PRINT score$"),
        ("PRINT “a b”", "PRINT \"a b\""),
        ("PRINT \"a", "PRINT \"a\""),
        ("PRINT 1 != 2", "PRINT 1 <> 2"),
        ("PRINT 7%2", "PRINT 7 MOD 2"),
        ("PRINT 1 => 2", "PRINT 1 >= 2"),
        ("DO: BREAK: LOOP", "DO: EXIT: LOOP"),
        ("a = 1 b = 2", "a = 1: b = 2"),
        ("DIM a AS byte", "DIM a AS BYTE"),
        ("DIM a = #{1, 2}", "DIM a() = #{1, 2}"),
        ("again: GOTO agian", "again: GOTO again"),
        ("a: CALL a", "a: GOSUB a"),
        (
            "PROCEDURE p: END PROC: GOSUB p",
            "PROCEDURE p: END PROC: CALL p",
        ),
        (
            "PROCEDURE p[n]: END PROC: p(1)",
            "PROCEDURE p[n]: END PROC: p[1]",
        ),
        (
            "TYPE t: left AS BYTE: END TYPE: DIM a AS t: a.letf = 1",
            "TYPE t: left AS BYTE: END TYPE: DIM a AS t: a.left = 1",
        ),
        (
            "a = 1\nPROCEDURE p ' why\n  PRINT a\nEND PROC",
            "a = 1\nPROCEDURE p ' why\n  SHARED a\n  PRINT a\nEND PROC",
        ),
        (
            "a = 1: PROCEDURE p: PRINT a: END PROC",
            "a = 1: PROCEDURE p: SHARED a: PRINT a: END PROC",
        ),
    ] {
        let (_, document, _) = marked(&format!("|{written}"));
        let mut fixes = document
            .diagnostics
            .iter()
            .filter_map(|it| document.quick_fix(it));
        let fix = fixes.next().expect(written);
        let mut text = written.to_owned();
        text.replace_range(fix.span.range(), &fix.text);
        assert_eq!(text, wanted);
        assert_eq!(marked(&format!("|{text}")).1.diagnostics, [], "{text}");
    }
}

#[test]
fn a_signature_shows_the_argument_that_is_due() {
    const ABOVE: &str = "DIM grid(4, 5)\nPROCEDURE hit[who AS BYTE, power]: END PROC\n";
    for (line, begins, active) in [
        ("hit[|", "PROCEDURE hit[", "who AS BYTE"),
        (
            "IF x THEN hit[MAX(1, 2), (3 + |",
            "PROCEDURE hit[",
            "power AS INTEGER",
        ),
        ("hit[grid(1, |)]", "grid(4, 5)", "5"),
        ("10 POKE |", "{POKE", "address"),
        ("CLS: POKE PEEK(2) + 1|", "{POKE", "address"),
        ("POKE PEEK(2)|", "{POKE", "address"),
        ("POKE 1, RED|", "{POKE", "value"),
        ("PRINT MID$(\"a,b\", |)", "MID", "start"),
    ] {
        let (_, document, at) = marked(&format!("{ABOVE}{line}"));
        let signatures = document.signatures(at);
        let first = signatures.first().expect(line);
        assert!(first.text.starts_with(begins), "{line}: {first:?}");
        assert_eq!(
            &first.text[first.parameters[first.active.expect(line)].clone()],
            active,
            "{line}"
        );
    }
    for line in ["x = 1|", "hit[1, 2]|", "POKE 1, 2 ' |", "unknown[|"] {
        let (_, document, at) = marked(&format!("{ABOVE}{line}"));
        assert!(document.signatures(at).is_empty(), "{line}");
    }
}

#[test]
fn a_dot_offers_the_fields_of_that_record() {
    const ABOVE: &str = "TYPE point\nx AS BYTE\ny AS BYTE\nEND TYPE\nTYPE foe\nhome AS point\nEND TYPE\nDIM foes(3) AS foe\n";
    for (line, wanted) in [
        ("foes(1).|", &["home"][..]),
        ("PRINT 1 + foes((i + 1) * 2).home.x|", &["x", "y"]),
        ("PROCEDURE p[foes AS point]\nfoes.|\nEND PROC", &["x", "y"]),
        ("n = 1.|", &[]),
    ] {
        let (_, document, at) = marked(&format!("{ABOVE}{line}"));
        assert_eq!(
            Vec::from_iter(document.completions(at).into_iter().map(|it| it.text)),
            wanted
        );
    }
    let (_, document, at) = marked(&format!("{ABOVE}foes(0).|home.y = 1"));
    let (_, said) = document.hover(at).unwrap();
    assert!(said.contains("home AS point") && said.contains("A field of `foe`"));
    assert_eq!(
        document
            .sources
            .line_number(document.definition(at).unwrap().span),
        6
    );
}
