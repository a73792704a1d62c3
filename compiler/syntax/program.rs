//! Reads a program file by file, splicing in its includes.

use std::path::PathBuf;

use rustc_hash::FxHashSet;

use super::ast::{Label, Part, Program, Statement, StatementKind};
use super::dialect::Dialect;
use super::lexer::Lexer;
use super::limits::{
    self, MAX_ERRORS, MAX_INCLUDE_DEPTH, MAX_INCLUDES, MAX_SOURCE_BYTES, MAX_TOKENS,
};
use super::split::{self, Content, Piece};
use super::token::{Spanned, Token, word_at};
use super::{explain, recover, spelling, statement};
use crate::source::{self, Diagnostic, FileId, Files, SourceMap, Span};

/// What IMPORT DECLARES includes.
const KERNAL: &str = include_str!("kernal.bas");

/// What stands for the path of that.
pub const BUILT_IN: &str = "<IMPORT DECLARES>";

/// Parses a program and all that it includes. Statements with mistakes are left out.
pub fn parse(
    dialect: &Dialect,
    sources: &mut SourceMap,
    main: FileId,
    files: &dyn Files,
) -> (Program, Vec<Diagnostic>) {
    let mut reader = Reader {
        dialect,
        sources,
        files,
        open_files: Vec::new(),
        bytes_read: 0,
        tokens_read: 0,
        program: Program::default(),
        diagnostics: Vec::new(),
        errors: 0,
        commented_ifs: FxHashSet::default(),
        procs: Vec::new(),
        names_6510: false,
    };
    if let Err(refusal) = reader.read(main, None).and_then(|()| reader.finish()) {
        reader.diagnostics.push(refusal);
        reader.program.statements.clear();
        reader.program.is_incomplete = true;
    }
    (reader.program, reader.diagnostics)
}

struct Reader<'a> {
    dialect: &'a Dialect,
    sources: &'a mut SourceMap,
    files: &'a dyn Files,
    open_files: Vec<PathBuf>,
    bytes_read: usize,
    tokens_read: usize,
    program: Program,
    diagnostics: Vec<Diagnostic>,
    errors: usize,
    /// Each `IF c THEN` that a comment follows.
    commented_ifs: FxHashSet<Span>,
    /// The position of each `PROC name` with no brackets.
    procs: Vec<usize>,
    /// Whether a file so far has a guard for the C64's own processor.
    names_6510: bool,
}

/// A method's error is a limit that was passed, which ends the parse.
impl Reader<'_> {
    fn read(&mut self, file: FileId, named_at: Option<Span>) -> Result<(), Diagnostic> {
        self.bytes_read += self.sources.text(file).len();
        if self.bytes_read > MAX_SOURCE_BYTES {
            let limit = MAX_SOURCE_BYTES >> 20;
            let message = format!("the source is larger than the limit of {limit} MiB");
            return Err(Diagnostic::error(named_at, message));
        }
        // An include adds to the source map while this text is being read.
        let text = self.sources.text(file).to_owned();
        let mut lexer = Lexer::new(&self.dialect.keywords, file, &text);
        for Spanned { token, .. } in lexer.clone() {
            self.tokens_read += usize::from(!matches!(token, Token::Newline | Token::Comment));
            self.names_6510 |= token == Token::Word("CPU6510");
        }
        if self.tokens_read > MAX_TOKENS {
            let message = format!(
                "the source has more than the limit of {MAX_TOKENS} words, numbers and marks"
            );
            return Err(Diagnostic::error(named_at, message));
        }
        self.open_files
            .push(source::normalise(self.sources.path(file)));
        while let Some(line) = split::next_line(&mut lexer) {
            for mut piece in line {
                self.widen_6502(&mut piece);
                self.piece(piece)?;
                if self.errors >= MAX_ERRORS {
                    return Err(Diagnostic::error(
                        None,
                        format!("stopped after {MAX_ERRORS} errors"),
                    ));
                }
            }
        }
        self.open_files.pop();
        Ok(())
    }

    /// CPU6502 takes in the C64 for ugbc 1.17.2, and not for 1.18.1, which has CPU6510 for it.
    fn widen_6502(&self, piece: &mut Piece) {
        if let (Content::Statement(tokens), false) = (&mut piece.content, self.names_6510) {
            for spanned in tokens
                .iter_mut()
                .filter(|it| it.token == Token::Word("CPU6502"))
            {
                spanned.token = Token::Word("CPU6510");
            }
        }
    }

    fn report(&mut self, error: Diagnostic) {
        self.errors += 1;
        self.diagnostics.push(error);
    }

    fn piece(&mut self, piece: Piece) -> Result<(), Diagnostic> {
        let statement = match &piece.content {
            Content::Label(label) => Some(Statement::new(
                label.span(),
                StatementKind::Label(Label::clone(label)),
            )),
            Content::Statement(tokens) => match tokens.as_slice() {
                [
                    Spanned {
                        token: Token::Include(path),
                        span,
                    },
                ] => return self.include(path, *span),
                [import, declares]
                    if [import.token, declares.token]
                        == ["IMPORT", "DECLARES"].map(Token::Word) =>
                {
                    let file = self.sources.add(BUILT_IN, KERNAL.as_bytes());
                    return self.read(file, Some(import.span));
                }
                _ => self.statement(tokens),
            },
        };
        if let Some(mut statement) = statement {
            if piece.before_comment && matches!(statement.kind, StatementKind::If(_)) {
                self.commented_ifs.insert(statement.span);
            }
            statement.starts_line = piece.starts_line;
            self.program.statements.push(statement);
        }
        Ok(())
    }

    fn statement(&mut self, tokens: &[Spanned]) -> Option<Statement> {
        match statement::parse(self.dialect, tokens) {
            Ok(statement) => {
                if word_at(tokens, 0) == "PROC" && tokens.len() == 2 {
                    self.procs.push(self.program.statements.len());
                }
                if spelling::may_hide_a_name(&statement) {
                    self.diagnostics
                        .extend(spelling::accidental_short_form(self.sources, tokens));
                }
                Some(statement)
            }
            Err(mistake) => {
                self.report(explain::explain(
                    self.dialect,
                    self.sources,
                    tokens,
                    mistake,
                ));
                recover::stand_in(tokens, &mut self.program)
            }
        }
    }

    fn include(&mut self, path: &str, span: Span) -> Result<(), Diagnostic> {
        if self.open_files.len() > MAX_INCLUDE_DEPTH {
            let message = format!("includes are nested more than {MAX_INCLUDE_DEPTH} deep");
            return Err(Diagnostic::error(span, message));
        }
        if self.sources.paths().count() > MAX_INCLUDES {
            return Err(Diagnostic::error(
                span,
                format!("there are more than {MAX_INCLUDES} includes"),
            ));
        }
        match source::find_include(self.files, self.sources, path, span) {
            Ok(found) if self.open_files.contains(&source::normalise(&found.path)) => {
                self.report(Diagnostic::error(span, format!("`{path}` includes itself")));
            }
            Ok(found) => {
                let file = self.sources.add(found.path, &found.bytes);
                self.read(file, Some(span))?;
            }
            Err(diagnostic) => {
                self.report(diagnostic);
                self.program.is_incomplete = true;
            }
        }
        Ok(())
    }

    fn finish(&mut self) -> Result<(), Diagnostic> {
        self.define_procs();
        self.close_commented_ifs();
        limits::check_block_depth(&self.program.statements)
    }

    /// As in Simons' BASIC, `PROC name` begins the procedure if nothing else does.
    fn define_procs(&mut self) {
        let statements = &mut self.program.statements;
        let mut defined: FxHashSet<_> = statements.iter().filter_map(defined_procedure).collect();
        for &at in &self.procs {
            if let StatementKind::Call { name, .. } = &statements[at].kind
                && defined.insert(name.text.clone())
            {
                statements[at].kind = StatementKind::Procedure {
                    name: name.clone(),
                    parameters: Vec::new(),
                    kind: super::ast::ProcedureKind::Plain,
                };
            }
        }
    }

    /// In ugBASIC a comment after THEN is the one statement of a one-line IF. It is read so here
    /// only if there is no ENDIF for it.
    fn close_commented_ifs(&mut self) {
        let statements = &mut self.program.statements;
        let count = |wanted: fn(&StatementKind) -> bool| {
            statements.iter().filter(|one| wanted(&one.kind)).count()
        };
        let ifs = count(|kind| matches!(kind, StatementKind::If(_)));
        let ends = count(|kind| matches!(kind, StatementKind::EndIf));
        if self.commented_ifs.is_empty() || ifs != ends + self.commented_ifs.len() {
            return;
        }
        for statement in std::mem::take(statements) {
            let span = statement.span;
            statements.push(statement);
            if self.commented_ifs.contains(&span) {
                statements.push(Statement::new(span, StatementKind::EndIf));
            }
        }
    }
}

pub(super) fn defined_procedure(statement: &Statement) -> Option<String> {
    match &statement.kind {
        StatementKind::Procedure { name, .. } | StatementKind::Function { name, .. } => {
            Some(name.text.clone())
        }
        StatementKind::Command(phrase) if phrase.arguments.has("DECLARE") => {
            let name = phrase.arguments.parts.iter().find_map(|part| match part {
                Part::Expr(slot, _) => phrase.arguments.name(slot),
                _ => None,
            });
            name.map(|name| name.text.clone())
        }
        _ => None,
    }
}
