//! How statements and storage are added to the typed tree.

use super::{
    Buffer, Datum, Expr, ExprKind, KeptId, Label, LaterId, Object, ObjectId, Place, PlaceKind,
    Program, RuntimeCall, Stmt, StmtKind, Symbol, Type, Variable, typing,
};
use crate::abi::{self, Guard, Routine, Setting, Sharing};
use crate::source::Span;

/// Both are many times what could ever fit in the C64.
const MOST_STATEMENTS: usize = 1_000_000;
const MOST_DATA_BYTES: usize = 16 << 20;

/// A program that is being written.
#[derive(Default)]
pub struct Builder {
    pub program: Program,
    /// The BASIC statement that new code belongs to.
    pub span: Span,
    /// Each store of a TILEMAP so far, by which the library tells the maps that a variable may hold.
    pub map_stores: Vec<(Place, Expr)>,
    /// A read of each variable and kept string that has been made for one statement's own use.
    pub scratch: Vec<Expr>,
    prologue: Vec<Stmt>,
    code: Vec<Stmt>,
    subroutines: Vec<Stmt>,
    statements: usize,
    data_bytes: usize,
    /// Whether control may have been anywhere but in the statements so far, each once.
    branches: bool,
}

impl Builder {
    /// Whether to give up, so that a short source cannot use up the memory.
    pub fn is_too_large(&self) -> bool {
        self.statements > MOST_STATEMENTS || self.data_bytes > MOST_DATA_BYTES
    }

    /// Where the next statement will be.
    pub fn position(&self) -> usize {
        self.code.len()
    }

    /// Puts a statement before the first from a position on that is no label, if there is one.
    pub fn insert_after_labels(&mut self, position: usize, kind: StmtKind, span: Span) -> bool {
        let is_code = |at: &usize| !matches!(self.code[*at].kind, StmtKind::Label(_));
        let found = (position..self.code.len()).find(is_code);
        found
            .map(|at| self.code.insert(at, Stmt { kind, span }))
            .is_some()
    }

    /// Changes a finished program. What `write` emits goes after its code.
    pub fn extend<T>(program: &mut Program, write: impl FnOnce(&mut Self) -> T) -> T {
        let mut builder = Self {
            program: std::mem::take(program),
            ..Self::default()
        };
        let result = write(&mut builder);
        *program = builder.finish();
        result
    }

    pub fn finish(mut self) -> Program {
        self.program.code.splice(..0, self.prologue);
        self.program.code.append(&mut self.code);
        self.program.code.append(&mut self.subroutines);
        self.program
    }
}

impl Emit for Builder {
    fn builder(&self) -> &Builder {
        self
    }

    fn builder_mut(&mut self) -> &mut Builder {
        self
    }
}

/// The ways to write code, for whatever holds a builder. None of them knows BASIC.
pub trait Emit: Sized {
    fn builder(&self) -> &Builder;

    fn builder_mut(&mut self) -> &mut Builder;

    fn program(&self) -> &Program {
        &self.builder().program
    }

    fn program_mut(&mut self) -> &mut Program {
        &mut self.builder_mut().program
    }

    fn span(&self) -> Span {
        self.builder().span
    }

    /// A new static variable, which starts at zero and keeps its value.
    fn variable(&mut self, name: impl Into<String>, ty: Type) -> Place {
        self.guarded(name, ty, Guard::Lasting)
    }

    /// A new variable for one statement, which a handler or a recursive call that runs the same code saves.
    fn local(&mut self, name: impl Into<String>, ty: Type) -> Place {
        let place = self.guarded(name, ty, Guard::Working);
        self.builder_mut().scratch.push(place.read());
        place
    }

    fn guarded(&mut self, name: impl Into<String>, ty: Type, guard: Guard) -> Place {
        self.shared_as(
            name.into(),
            ty,
            Sharing {
                guard,
                is_text: false,
            },
        )
    }

    fn shared_as(&mut self, name: String, ty: Type, sharing: Sharing) -> Place {
        if ty.is_block() {
            let object = self.object(Object {
                sharing,
                ..Object::zeroed(name, ty.size(), 1)
            });
            return Place::element(object, 0, ty);
        }
        let fixed = None;
        let id = self.program_mut().variables.push(Variable {
            name,
            ty,
            fixed,
            sharing,
        });
        let kind = PlaceKind::Variable(id);
        Place { kind, ty }
    }

    /// A new variable that is set to the value here.
    fn temporary(&mut self, value: Expr) -> Place {
        let place = self.local("temporary", value.ty);
        self.store(&place, value);
        place
    }

    /// Objects that nothing uses are left out of the program.
    fn object(&mut self, object: Object) -> ObjectId {
        self.builder_mut().data_bytes += object.contents.len();
        self.program_mut().objects.push(object)
    }

    /// Gives an object the bytes that it starts with.
    fn preset(&mut self, id: ObjectId, contents: Vec<Datum>) {
        self.builder_mut().data_bytes += contents.len();
        self.object_mut(id).contents = contents;
    }

    fn object_mut(&mut self, id: ObjectId) -> &mut Object {
        &mut self.program_mut().objects[id]
    }

    /// Adds an object and gives its address.
    fn data(&mut self, object: Object) -> Expr {
        Expr::address(Symbol::Object(self.object(object)))
    }

    /// Adds an object, and gives the BUFFER that it is.
    fn buffer(&mut self, object: Object) -> Expr {
        let size = object.size();
        let object = self.object(object);
        Buffer { object, size }.value()
    }

    /// This keeps the variable or array in memory at its full width, which makes it slower.
    fn address_of(&self, place: &Place) -> Expr {
        match &place.kind {
            PlaceKind::Variable(id) => Expr::address(Symbol::Variable(*id)),
            PlaceKind::Element {
                object,
                index,
                field,
            } => {
                let stride = i64::from(self.program().objects[*object].stride);
                Expr::address(Symbol::Object(*object)) + i64::from(*field) + index.clone() * stride
            }
            PlaceKind::PackedBit { object, index } => {
                Expr::address(Symbol::Object(*object)) + (index.clone() >> 3)
            }
            PlaceKind::Memory(address) => address.clone(),
        }
    }

    /// Links a part of the runtime that no code names, such as a flag or a claim on memory.
    /// Has the compiler keep out of some memory, as far as it can tell where that is.
    fn leave_free(&mut self, address: &Expr, size: Option<&Expr>) {
        let (address, size, span) = (address.clone(), size.cloned(), self.span());
        let block = super::Block {
            address,
            size,
            span,
        };
        self.program_mut().blocks.push(block);
    }

    fn require(&mut self, unit: impl Into<abi::Symbol>) {
        let span = self.span();
        self.program_mut()
            .requirements
            .entry(unit.into())
            .or_insert(span);
    }

    /// Overrides a `setting` of the runtime.
    fn setting(&mut self, setting: Setting, value: i32) {
        self.program_mut().settings.insert(setting, value);
    }

    /// Overrides a `setting`, unless it has been given a higher value.
    fn setting_at_least(&mut self, setting: Setting, value: i32) {
        let known = self.program_mut().settings.entry(setting).or_insert(value);
        *known = value.max(*known);
    }

    fn emit(&mut self, kind: StmtKind) {
        let builder = self.builder_mut();
        let names_handler = |it: &Expr| matches!(it.kind, ExprKind::Address(Symbol::Handler(_), _));
        builder.branches |= match &kind {
            StmtKind::Label(_) | StmtKind::Goto(_) | StmtKind::Call(_) | StmtKind::Assembly(_) => {
                true
            }
            StmtKind::Runtime(call) => call.arguments.iter().any(names_handler),
            _ => false,
        };
        builder.statements += match &kind {
            StmtKind::Switch(_, cases, _) => 1 + cases.len(),
            _ => 1,
        };
        if let StmtKind::Store(place, value) = &kind
            && place.ty == Type::Tilemap
        {
            builder.map_stores.push((place.clone(), value.clone()));
        }
        let span = builder.span;
        builder.code.push(Stmt { kind, span });
    }

    /// Adds statements that were captured.
    fn append(&mut self, statements: Vec<Stmt>) {
        self.builder_mut().code.extend(statements);
    }

    /// Copies bits, cut or extended to the size of the place. `assign` follows the dialect's rules.
    fn store(&mut self, place: &Place, value: impl Into<Expr>) {
        self.emit(StmtKind::Store(place.clone(), value.into().to(place.ty)));
    }

    /// Writes the low byte of a value.
    fn poke(&mut self, address: impl Into<Expr>, value: impl Into<Expr>) {
        self.store(&Place::memory(address.into(), Type::Byte), value);
    }

    /// Calls a routine of the runtime; `Expr::call` does so for its result.
    fn call<const N: usize>(&mut self, routine: Routine<N>, arguments: [Expr; N]) {
        self.emit(StmtKind::Runtime(RuntimeCall::new(routine, arguments)));
    }

    /// Keeps handlers out of what `write` emits, which must be brief and run to its end.
    fn at_once<T>(&mut self, write: impl FnOnce(&mut Self) -> T) -> T {
        self.call(abi::routine::INTERRUPTS_HOLD, []);
        let result = write(self);
        self.call(abi::routine::INTERRUPTS_RELEASE, []);
        result
    }

    /// Evaluates now, and gives a stand-in that may be used any number of times in this statement.
    fn keep(&mut self, value: Expr) -> Expr {
        let is_settled = matches!(
            value.bare().kind,
            ExprKind::Constant(_) | ExprKind::Address(..) | ExprKind::Kept(_)
        );
        if is_settled {
            return value;
        }
        let (id, ty, description) = (self.new_kept(), value.ty, value.description());
        self.emit(StmtKind::Keep(id, value));
        let kept = Expr::new(ExprKind::Kept(id), ty);
        if ty == Type::String {
            self.builder_mut().scratch.push(kept.clone());
        }
        match description {
            Some(description) => kept.described_by(description),
            None => kept,
        }
    }

    /// Evaluates the index now, so that the place may be used more than once.
    fn keep_place(&mut self, mut place: Place) -> Place {
        if let PlaceKind::Element { index, .. }
        | PlaceKind::PackedBit { index, .. }
        | PlaceKind::Memory(index) = &mut place.kind
        {
            *index = self.keep(index.clone());
        }
        place
    }

    /// Whether the program so far is one straight run of statements.
    fn runs_once(&self) -> bool {
        !self.builder().branches
    }

    fn new_kept(&mut self) -> KeptId {
        self.program_mut().kept.push(())
    }

    /// Collects what `write` emits, instead of adding it here.
    fn capture<T>(&mut self, write: impl FnOnce(&mut Self) -> T) -> (Vec<Stmt>, T) {
        let outer = std::mem::take(&mut self.builder_mut().code);
        let result = write(self);
        (
            std::mem::replace(&mut self.builder_mut().code, outer),
            result,
        )
    }

    /// An expression that runs what `write` emits whenever it is evaluated.
    fn compute<E>(&mut self, write: impl FnOnce(&mut Self) -> Result<Expr, E>) -> Result<Expr, E> {
        let (steps, value) = self.capture(write);
        Ok(value?.after(steps))
    }

    /// As `compute`, where nothing can fail.
    fn expression(&mut self, write: impl FnOnce(&mut Self) -> Expr) -> Expr {
        let (steps, value) = self.capture(write);
        value.after(steps)
    }

    fn when<T>(&mut self, condition: Expr, then: impl FnOnce(&mut Self) -> T) -> T {
        self.either(condition, then, |_| ()).0
    }

    fn either<T, U>(
        &mut self,
        condition: Expr,
        then: impl FnOnce(&mut Self) -> T,
        otherwise: impl FnOnce(&mut Self) -> U,
    ) -> (T, U) {
        let (then, first) = self.capture(then);
        let (otherwise, second) = self.capture(otherwise);
        match condition.as_constant() {
            Some(0) => self.append(otherwise),
            Some(_) => self.append(then),
            None => self.emit(StmtKind::If(condition, then, otherwise)),
        }
        (first, second)
    }

    fn repeat_while<T>(&mut self, condition: Expr, body: impl FnOnce(&mut Self) -> T) -> T {
        let (body, result) = self.capture(body);
        self.emit(StmtKind::While(Vec::new(), condition, body));
        result
    }

    /// Repeats the body until the truth value that it gives holds.
    fn repeat_until(&mut self, body: impl FnOnce(&mut Self) -> Expr) {
        let (body, done) = self.capture(body);
        let again = if done.is_truth() {
            !done
        } else {
            done.equals(0)
        };
        self.emit(StmtKind::While(body, again, Vec::new()));
    }

    /// Runs the body with each index from 0 up to, but not including, an unsigned count.
    fn count_up<T>(&mut self, count: Expr, body: impl FnOnce(&mut Self, Expr) -> T) -> T {
        let count = self.keep(count);
        let index = self.temporary(Expr::constant(count.ty, 0));
        let (pass, result) = self.capture(|cx| {
            let result = body(cx, index.read());
            cx.store(&index, index.read() + 1);
            result
        });
        let more = index.read().below(count.clone());
        self.when(count.differs(0), |cx| {
            cx.emit(StmtKind::While(pass, more, Vec::new()));
        });
        result
    }

    /// Runs the body with each index below a count that is known now.
    fn for_each<T>(&mut self, count: u32, body: impl FnOnce(&mut Self, Expr) -> T) -> T {
        self.count_up(Expr::constant(typing::narrowest(count.into()), count), body)
    }

    /// Labels are for statements only, since an expression may be evaluated in several places.
    fn new_label(&mut self) -> Label {
        self.program_mut().labels.push(None)
    }

    fn named_label(&mut self, name: impl Into<String>) -> Label {
        self.program_mut().labels.push(Some(name.into()))
    }

    fn place_label(&mut self, label: Label) {
        self.emit(StmtKind::Label(label));
    }

    fn goto(&mut self, label: Label) {
        self.emit(StmtKind::Goto(label));
    }

    fn goto_if(&mut self, condition: Expr, label: Label) {
        let next = self.new_label();
        self.emit(StmtKind::Branch(condition, label, next));
        self.place_label(next);
    }

    fn goto_unless(&mut self, condition: Expr, label: Label) {
        let next = self.new_label();
        self.emit(StmtKind::Branch(condition, next, label));
        self.place_label(next);
    }

    /// Goes to the first case that matches, or carries on.
    fn switch(&mut self, selector: Expr, cases: Vec<(i64, Label)>) {
        if !cases.is_empty() {
            let next = self.new_label();
            self.emit(StmtKind::Switch(selector, cases, next));
            self.place_label(next);
        }
    }

    fn gosub(&mut self, label: Label) {
        self.emit(StmtKind::Call(label));
    }

    /// Writes a subroutine out of line, at a label from `named_label`. It cannot use kept values.
    fn subroutine<T>(&mut self, label: Label, body: impl FnOnce(&mut Self) -> T) -> T {
        let (code, result) = self.capture(|cx| {
            cx.place_label(label);
            let result = body(cx);
            cx.emit(StmtKind::Return);
            result
        });
        self.builder_mut().subroutines.extend(code);
        result
    }

    /// Adds statements that run before the program's first.
    fn at_start<T>(&mut self, write: impl FnOnce(&mut Self) -> T) -> T {
        let (code, result) = self.capture(write);
        self.builder_mut().prologue.extend(code);
        result
    }

    /// Leaves room here for code that `fill` writes.
    fn gap(&mut self) -> LaterId {
        let slot = self.program_mut().later.push(Vec::new());
        self.emit(StmtKind::Later(slot));
        slot
    }

    /// Writes the code for a gap, as part of the statement at `span`.
    fn fill<T>(&mut self, gap: LaterId, span: Span, write: impl FnOnce(&mut Self) -> T) -> T {
        let outer = std::mem::replace(&mut self.builder_mut().span, span);
        let (code, result) = self.capture(write);
        self.program_mut().later[gap] = code;
        self.builder_mut().span = outer;
        result
    }
}
