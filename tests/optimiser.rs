//! The optimiser and the code generator, on programs that strain their assumptions.

use crate::support::*;

/// Makes `n` a number that the compiler cannot know.
fn unknown(n: u8) -> String {
    format!("POKE $02A7,{n}: n=0: n=PEEK($02A7)\n")
}

fn instructions(source: &str) -> Vec<String> {
    let assembly = compile(source).image.assembly();
    let main = assembly.lines().skip_while(|line| *line != "main:");
    let code = main
        .take_while(|line| line.trim() != "jmp halt")
        .filter(|line| line.starts_with(' '));
    code.map(|line| line.trim().to_owned()).collect()
}

#[test]
fn an_integer_loop_that_fits_a_byte_counts_in_a_register() {
    let code = instructions("FOR i=0 TO 39: POKE $8400+i,i: NEXT");
    assert!(code.len() <= 6, "{code:?}");
    assert!(
        code.iter().any(|line| line == "inx" || line == "iny"),
        "{code:?}"
    );
}

#[test]
fn a_long_fill_steps_its_pointer_once_a_page() {
    let code = instructions("FOR i=0 TO 999: POKE $8400+i,32: NEXT");
    assert!(code.contains(&"inc pointer+1".to_owned()), "{code:?}");
    assert!(!code.iter().any(|line| line.starts_with("adc")), "{code:?}");
}

#[test]
fn values_survive_recursive_calls() {
    let source = "PROCEDURE total[k]\nIF k=0 THEN RETURN 0\nRETURN (k+1000)+total[k-1]\nEND PROC\nPRINT total[n]";
    assert_eq!(screen(&(unknown(10) + source)), "10055");
}

#[test]
fn subroutines_may_share_a_tail_and_fall_into_each_other() {
    let source = "GOSUB a: GOSUB b: GOSUB c: PRINT n: END\na:\nn=n*3\nb:\nn=n+1\nIF n AND 1 THEN GOTO tail\nRETURN\nc:\nn=n-2\ntail:\nn=n+100\nRETURN";
    assert_eq!(screen(&(unknown(5) + source)), "215");
}

#[test]
fn a_subroutine_may_restart_the_program_without_returning() {
    let source = "again:\nFOR i=1 TO 3\ns=s+i*n\nGOSUB check\nNEXT\nPRINT lives;\" \";s\nEND\ncheck:\nIF i=2 AND lives<200 THEN: INC lives: GOTO again: ENDIF\nRETURN";
    assert_eq!(
        screen(&format!("s=0: lives=0\n{}{source}", unknown(2))),
        "200 1212"
    );
}

#[test]
fn pop_returns_changed_variables_to_the_outer_caller() {
    let source = "FOR i=1 TO 3: GOSUB outer: PRINT n;\" \";: NEXT: END\nouter:\nn=n+1\nGOSUB inner\nn=n+1000\nRETURN\ninner:\nn=n*2\nIF i=2 THEN POP\nRETURN";
    assert_eq!(screen(&(unknown(1) + source)), "1004 2010 5022");
}

#[test]
fn variables_that_swap_in_a_loop_keep_apart() {
    let source = "a=1: b=2: c=300\nFOR i=1 TO n: t=a: a=b: b=c: c=t: NEXT\nPRINT a;\" \";b;\" \";c";
    assert_eq!(screen(&(unknown(100) + source)), "2 300 1");
}

#[test]
fn element_n_of_dim_n_disturbs_nothing() {
    let source = "DIM a(10), b(10)\nFOR i=0 TO n: a(i)=i*1000+7: b(i)=-i: NEXT\nPRINT a(0);\" \";a(n);\" \";b(0);\" \";b(n)";
    assert_eq!(screen(&(unknown(10) + source)), "7 10007 0 -10");
}

#[test]
fn more_live_pointers_and_bytes_than_zero_page_holds() {
    let each = |line: &dyn Fn(usize) -> String| (0..140).map(line).collect::<String>();
    let source = format!(
        "{}DIM area(3000) AS BYTE\n{}FOR i=0 TO 15\n{}NEXT\ns=0\nFOR i=0 TO 2999: s=s+area(i): NEXT\nPRINT s",
        unknown(20),
        each(&|k| format!("p{k}=n*{k}\n")),
        each(&|k| format!("area(p{k}+i)=i\n")),
    );
    assert_eq!(screen(&source), (140 * 120).to_string());
}

#[test]
fn a_handler_that_multiplies_leaves_the_main_products_alone() {
    let source = "GLOBAL n, beats, noise\nDIM beats AS BYTE, s AS LONG, noise AS LONG\n\
        PROCEDURE beat\nINC beats\nnoise=(beats+1000)*(n+300)/(beats+1)\nEVERY ON\nEND PROC\n\
        EVERY 1 TICKS CALL beat\nEVERY ON\nFOR i=1 TO 1000: s=s+i*(i+n): NEXT\nEVERY OFF\nPRINT s;\" \";beats>5;\" \";noise>0";
    assert_eq!(
        screen(&(unknown(7) + source)),
        format!("{} -1 -1", (1..=1000).map(|i| i * (i + 7)).sum::<i32>())
    );
}

#[test]
fn select_case_reaches_every_case_of_dense_and_sparse_lists() {
    for (first, stride) in [(0, 1), (3, 2), (120, 1), (240, 1), (-6, 1), (5, 37)] {
        let keys: Vec<i32> = (0..20).map(|case| first + case * stride).collect();
        let cases: String = keys
            .iter()
            .enumerate()
            .map(|(case, key)| format!("CASE {key}: s=s+k+{case}\n"))
            .collect();
        let source = format!(
            "{}s=0\nFOR k=n-20 TO 800\nSELECT CASE k\n{cases}CASE ELSE: INC s\nENDSELECT\nNEXT\nPRINT s",
            unknown(0)
        );
        assert_eq!(
            screen(&source),
            (keys.iter().sum::<i32>() + 190 + 801).to_string()
        );
    }
}

#[test]
fn a_main_program_may_be_longer_than_the_room_below_the_screen() {
    let lines: String = (0..4400)
        .map(|k| {
            format!(
                "IF PEEK($02A7)<>{} THEN POKE $02A8,PEEK($02A8) XOR {}\n",
                k % 251,
                k % 13 + 1
            )
        })
        .collect();
    let program = compile(&format!(
        "CLS: POKE $02A7,255: POKE $02A8,0\n{lines}PRINT PEEK($02A8)"
    ));
    assert!(program.prg.len() > 0x8400 - 0x0801);
    assert_eq!(
        program.run(DEFAULT_FRAMES, "").text(),
        (0..4400).fold(0, |all, k| all ^ (k % 13 + 1)).to_string()
    );
}

#[test]
fn a_comparison_keeps_its_carry_when_a_byte_turns_out_to_be_zero() {
    let source = "DIM a AS BYTE, b AS BYTE\nPRINT a >= (b < 0); (b < 0) <= a";
    assert_eq!(screen(source), "-1-1");
}

#[test]
fn a_short_branch_crosses_short_inline_assembly() {
    let code = instructions("DO\nASM nop\nEXIT IF PEEK(2)\nLOOP");
    assert!(code.contains(&"beq in_main".to_owned()), "{code:?}");
}

#[test]
fn blocks_of_assembly_take_in_the_statements_between_their_lines() {
    let add = "POKE $02A7,PEEK($02A7)+1\n";
    let blocks = format!("ASM .repeat 3\n{add}ASM .endrepeat\nASM .if 0\n{add}ASM .endif\n");
    assert_eq!(
        screen(&format!("POKE $02A7,0\n{blocks}PRINT PEEK($02A7)")),
        "3"
    );
}

#[test]
fn a_program_that_prints_little_has_smaller_routines_that_print_the_same() {
    let source = |times: u8| {
        format!(
            "FOR i=1 TO {times}: LOCATE 0,24: PRINT (WORD) 65535-i: NEXT\nPRINT (WORD) 0: PRINT (WORD) 10000;"
        )
    };
    let has_table = |times| {
        compile(&source(times))
            .image
            .labels()
            .contains_key("screen_codes")
    };
    assert!(!has_table(2) && has_table(20));
    assert_eq!(
        screen(&source(2)),
        "\n".repeat(21) + "65534\n65533\n0\n10000"
    );
}

#[test]
fn printing_behind_many_tests_in_a_loop_keeps_the_quick_routines() {
    let guards = "IF PEEK(2)=1 THEN\n".repeat(8);
    let source = format!("DO\n{guards}PRINT \"A\"\n{}LOOP", "ENDIF\n".repeat(8));
    assert!(compile(&source).image.labels().contains_key("screen_codes"));
}

#[test]
fn a_hot_loop_stays_within_a_page_wherever_it_would_have_started() {
    // Each POKE moves the loop on by 5 bytes, so some of these would have it cross a page.
    for before in 0..52 {
        let pokes = (0..before).map(|n| format!("POKE $C000+{n},{}\n", 2 * n));
        let source = String::from_iter(pokes)
            + "DO: POKE $D020,PEEK($D012): POKE $D021,PEEK($D012): LOOP UNTIL PEEK(2)=1";
        let program = compile(&source);
        let top = program.image.labels()["in_main"];
        // Two loads and stores of 6 bytes, a load of 3, a comparison and a branch.
        assert_eq!(top >> 8, (top + 19) >> 8, "after {before} POKEs");
    }
}

#[test]
fn a_table_of_rows_reaches_every_row_from_any_offset() {
    // Each element holds its own position, so the sum is that of 0 to 119, 20 times over.
    for (from, offset) in [(0, "+0"), (1, "-1"), (2, "-2"), (3, "-3"), (9, "-9")] {
        let source = format!(
            "DIM a(10,12) AS BYTE, t AS WORD, x AS BYTE\n\
             FOR i=0 TO 9: FOR j=0 TO 11: a(i,j)=i*12+j: NEXT: NEXT\n\
             FOR pass=1 TO 20: FOR j=0 TO 11: FOR i=0 TO 9\n\
             POKE $02A7,i+{from}: x=PEEK($02A7): t=t+a(x{offset},j)\n\
             NEXT: NEXT: NEXT: PRINT t"
        );
        let sum = 20 * (0..120).sum::<u32>() % 65536;
        assert_eq!(screen(&source), sum.to_string(), "x{offset}");
    }
}
