//! Whole programs in a crowded or unusual memory, and inline assembly.

use crate::support::{compile, errors, screen};

#[test]
fn arrays_fill_the_free_memory_and_start_at_zero() {
    let source = "DIM a(29000) AS BYTE, b(17000) AS BYTE, c(7900) AS BYTE
        FOR i = 0 TO 7899 STEP 7
          sum = sum + a(i * 3) + b(i * 2) + c(i): a(i * 3) = 1: b(i * 2) = 2: c(i) = 3
        NEXT
        PRINT sum; a(21); b(14); c(7)";
    assert_eq!(screen(source), "0123");
}

#[test]
fn too_large_a_program_is_told_its_largest_parts() {
    let said = errors(
        "DIM big(30000) AS BYTE, huge(31000) AS BYTE
        INPUT i
        big(i) = i: huge(i) = i: PRINT big(9); huge(9)",
    );
    assert!(
        said.contains("too large by") && said.contains("huge"),
        "{said}"
    );
}

#[test]
fn memory_that_the_program_pokes_is_its_own() {
    let source = "DIM kept(300) AS BYTE
        FOR i = 0 TO 299: kept(i) = 7: NEXT
        FOR i = 0 TO 2000: POKE 49152 + i, 99: NEXT
        POKE 2, 5: POKE 251, 6
        PRINT kept(PEEK(50000)); PEEK(2); PEEK(251)";
    assert_eq!(screen(source), "756");
    let through_a_pointer = "DIM kept(300) AS BYTE, at AS ADDRESS
        kept(PEEK(2)) = 7: at = $C000
        WHILE at < $C800: POKE at, 99: INC at: WEND
        PRINT kept(PEEK(2))";
    assert_eq!(screen(through_a_pointer), "7");
}

#[test]
fn inline_assembly_may_use_any_label_and_zero_page() {
    let source = "DIM n AS BYTE
        BEGIN ASM
          LDA #3
          STA $02
          STA TMPPTR
          JMP main
        halt: .byte 4
        main:
        END ASM
        PRINT 1000 + n
        BEGIN ASM
          LDA $02
          CLC
          ADC halt
          ADC TMPPTR
          STA _n
        END ASM
        PRINT n";
    assert_eq!(screen(source), "1000\n10");
}

#[test]
fn an_error_in_assembly_points_at_its_line() {
    let said = errors("CLS\nBEGIN ASM\n  NOP\n  JMP nowhere\nEND ASM");
    assert!(
        said.contains("main.bas:4:") && said.contains("`nowhere` is not defined"),
        "{said}"
    );
}

#[test]
fn an_address_leads_back_to_its_statement() {
    let source = "POKE 53280, 1\nPOKE 53281, 2";
    let image = compile(source).image;
    let origin = image.origin(image.labels()["main"] + 6).unwrap();
    assert!(origin.start as usize >= source.rfind("POKE").unwrap());
    assert_eq!(image.origin(0x0801), None);
}

#[test]
fn program_start_leaves_low_memory_to_the_program() {
    let source = "DEFINE PROGRAM START $3000
        MEMCLR $900 + PEEK(2), $2700, 5: PRINT MEMPEEK($900); PEEK($2FFF); 1.5 * PEEK($2000)";
    assert_eq!(screen(source), "557.5");
}

#[test]
fn a_wide_guess_at_what_is_poked_does_not_pad_the_file() {
    let program = compile("POKE 1024 + PEEK(2) * 20, 1: PRINT 1");
    assert!(program.prg.len() < 600, "{}", program.prg.len());
}

#[test]
fn only_a_program_that_shows_an_uncleared_screen_pays_for_blanking_it() {
    let blanks = |source| compile(source).image.assembly().contains("blank_");
    assert!(blanks("PRINT 1") && blanks("CLS: BITMAP ENABLE: PLOT 1, 1"));
    assert!(blanks("DO: COLOR BORDER RND(16): LOOP"));
    assert!(!blanks("a = RND(9): CLS: PRINT a"));
    let game = "BITMAP ENABLE\nPROC prepare: n = 1: END PROC\nPROC title: CLS: END PROC\nprepare[]: title[]: PLOT 1, 1";
    assert!(!blanks(game));
}

#[test]
fn an_array_of_the_largest_size_fits() {
    let source = "DIM a(31743) AS BYTE: a(PEEK(2) AND 7) = 3: a(31742) = 4
        x! = SIN(TIMER / 3.0): POKE 53280, x!: PRINT SUM(a)";
    assert_eq!(screen(source), "7");
}

#[test]
fn blocks_at_constant_addresses_are_kept_free() {
    for statement in [
        "MMOVE $8400 TO $C000 SIZE 1000",
        "spare = $C000: n = 1000: MMOVE $8400 TO spare SIZE n",
        "PROCEDURE keep[at AS WORD]: MMOVE $8400 TO at SIZE 1000: END PROC\nkeep[$C000]",
        "FOR i = 0 TO 9: MMOVE $8400 TO $C000 + i * 100 SIZE 100: NEXT",
        "MMOVE $8400 TO $0A00 SIZE 1000",
        "MMOVE $8400 TO 2 SIZE 60",
        "MEMCLR $1000, $C000 - $9000, 1: MEMCLR $9000, $4000, 1",
        "BANK READ -1 FROM $8400 TO $C000 SIZE 1000",
        "TEXTADDRESS = $C000: CLS: TEXTADDRESS = $8400",
    ] {
        let source = format!("DIM a(300) AS BYTE: FILL a WITH 2\n{statement}\nPRINT SUM(a) * 1.5");
        assert_eq!(screen(&source), "900", "{statement}");
    }
}

#[test]
fn a_block_that_cannot_be_kept_free_gets_a_warning() {
    let source = "DIM a(30000) AS BYTE: a(PEEK(2)) = 1\nMMOVE $8400 TO $4000 SIZE 1000: PRINT a(5)";
    let said = compile(source).warnings;
    assert!(
        said.contains("main.bas:2:") && said.contains("$4000 could not be left free"),
        "{said}"
    );
}
