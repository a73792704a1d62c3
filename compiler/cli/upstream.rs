//! The options of ugbc that have no work to do here, but appear in people's makefiles.

use std::ffi::OsString;

use clap::{Arg, ArgAction, ArgMatches, Command};

use crate::{Failure, files};

/// Paths of outside tools, and tuning that we do by ourselves: `-g` sizes strings or clears the screen.
const UNNEEDED_WITH_VALUE: &str = "AbBCDegGipPqtTwX";
/// Warnings are always on; the rest ask for reports on ugbc's own workings.
const UNNEEDED_FLAGS: &str = "WadErsy";

/// The options that would change the program or make a file, and why they cannot be honoured.
const REFUSED: [(char, bool, &str); 3] = [
    (
        'f',
        false,
        "the DOJO and FujiNet network services are not supported",
    ),
    (
        'F',
        false,
        "the DOJO and FujiNet network services are not supported",
    ),
    ('R', true, "the REU is not supported"),
];

pub struct UpstreamOptions {
    refusal: Option<String>,
    wants_profile: bool,
}

impl UpstreamOptions {
    pub fn check(&self) -> Result<(), Failure> {
        if self.wants_profile {
            files::say("warning: -P writes no file; use `ugb64 profile`\n");
        }
        self.refusal
            .clone()
            .map_or(Ok(()), |refusal| Err(refusal.into()))
    }
}

fn id(letter: char) -> &'static str {
    const LETTERS: &str = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz";
    LETTERS.matches(letter).next().unwrap_or_default()
}

impl clap::Args for UpstreamOptions {
    fn augment_args(command: Command) -> Command {
        let with_value = UNNEEDED_WITH_VALUE.chars().map(|letter| (letter, true));
        let flags = UNNEEDED_FLAGS.chars().map(|letter| (letter, false));
        let refused = REFUSED.map(|(letter, takes_value, _)| (letter, takes_value));
        // ugbc reports on its outside tools and stops; we have only a version to tell.
        let troubleshooting = Arg::new("@")
            .short('@')
            .action(ArgAction::Version)
            .hide(true);
        command
            .arg(troubleshooting)
            .args(
                with_value
                    .chain(flags)
                    .chain(refused)
                    .map(|(letter, takes_value)| {
                        let option = Arg::new(id(letter)).short(letter).hide(true);
                        match takes_value {
                            true => option.value_parser(clap::value_parser!(OsString)),
                            false => option.action(ArgAction::SetTrue),
                        }
                    }),
            )
    }

    fn augment_args_for_update(command: Command) -> Command {
        Self::augment_args(command)
    }
}

impl clap::FromArgMatches for UpstreamOptions {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        let given = Some(clap::parser::ValueSource::CommandLine);
        let has_no_reu = matches
            .get_one::<OsString>(id('R'))
            .is_some_and(|size| size == "0");
        let refused = REFUSED.iter().find(|(letter, ..)| {
            matches.value_source(id(*letter)) == given && !(*letter == 'R' && has_no_reu)
        });
        let refusal =
            refused.map(|(letter, _, reason)| format!("-{letter} cannot be used: {reason}"));
        Ok(UpstreamOptions {
            refusal,
            wants_profile: matches.contains_id(id('P')),
        })
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        *self = Self::from_arg_matches(matches)?;
        Ok(())
    }
}
