//! Programs that unpack themselves.

use ugb64::internal::emulator::Machine;
use ugb64::internal::media::crunch;

use super::{On, game, mixture, noise, run_to_end, start};
use crate::support::{compile, compile_file};

const ENTRY: u16 = 2061;
const FIRST_LINE: &[u8] = b"\x01\x08\x0b\x08\0\0\x9e2061\0\0\0";
const KERNAL_WITHOUT_BASIC: u8 = 0x36;
const LARGEST: usize = 0xD000 - ENTRY as usize;

/// Gives the size of the crunched program and the cycles until it enters the plain one, which must
/// then be in memory with all else as it was.
#[track_caller]
fn unpack(prg: &[u8]) -> (usize, u64) {
    let crunched = crunch(prg, KERNAL_WITHOUT_BASIC);
    if crunched == prg {
        return (prg.len(), 0);
    }
    assert!(crunched.len() < prg.len());
    let mut c64 = Machine::new(&crunched).unwrap();
    let mut expected = c64.ram().to_vec();
    expected[0x0801..][..prg.len() - 2].copy_from_slice(&prg[2..]);
    c64.step().unwrap();
    while c64.program_counter() != ENTRY {
        c64.step().unwrap();
        assert!(c64.cycles() < 60 * prg.len() as u64 + 10_000);
    }
    for kept in [0x90..0x100, 0x200..0x1_0000] {
        let wrong = kept.into_iter().find(|&at| c64.ram()[at] != expected[at]);
        assert_eq!(wrong, None);
    }
    (crunched.len(), c64.cycles())
}

#[test]
fn the_unpacker_gives_back_whatever_was_packed() {
    let mut shrunk = 0;
    for seed in 0..40 {
        let size = if seed % 20 == 0 {
            LARGEST
        } else {
            900 + 97 * seed as usize
        };
        let prg = [FIRST_LINE, &mixture(seed, size)].concat();
        shrunk += usize::from(unpack(&prg).0 < prg.len());
    }
    assert!(shrunk >= 32, "only {shrunk} were packed");
}

#[test]
fn noise_may_stand_at_either_end_of_a_full_memory() {
    let (noise, zeros) = (noise(1, LARGEST - 2000), [0; 2000]);
    for parts in [[FIRST_LINE, &noise, &zeros], [FIRST_LINE, &zeros, &noise]] {
        assert!(unpack(&parts.concat()).0 < LARGEST - 1500);
    }
}

#[test]
fn a_program_that_would_grow_is_left_as_it_is() {
    let tiny = compile("POKE 53280, 1").prg;
    for prg in [&tiny, &[FIRST_LINE, &noise(2, 9000)].concat(), FIRST_LINE] {
        assert!(crunch(prg, KERNAL_WITHOUT_BASIC) == prg);
    }
}

#[test]
fn the_bundled_games_shrink_and_unpack_quickly() {
    for (name, most_percent) in [("4gravity", 66), ("conexao", 66), ("tetrhex", 74)] {
        let prg = compile_file(format!("examples/{name}/{name}.bas")).prg;
        let (size, cycles) = unpack(&prg);
        assert!(size * 100 <= prg.len() * most_percent, "{name}: {size}");
        assert!(cycles <= 35 * prg.len() as u64, "{name}: {cycles}");
    }
}

#[test]
fn a_crunched_program_may_fill_the_memory_and_start_again() {
    let source = "LOAD \"low\", $1000: LOAD \"high\", $C000: DIM a(2) AS BYTE = #{5, 6}
        CLS: PRINT PEEK($7FFF); \" \"; PEEK($CFFF); \" \"; a(0); \" \"; PEEK(700)
        IF PEEK(700) <> 77 THEN
            POKE 700, 77: a(0) = 9: RUN
        ENDIF";
    let (low, high) = (mixture(3, 0x7000), mixture(4, 0x1000));
    let shown = format!("{} {} 5 77", low[0x6FFF], high[0xFFF]);
    let files = game(source).with("low", low).with("high", high);
    let c64 = run_to_end(start(&files, On::Disk, true, Default::default()));
    assert_eq!(c64.text(), shown);
}
