//! How statements and storage are added to the typed tree.

use super::{Context, Result, Type};
use crate::library::strings;
use crate::source::Span;
use crate::tree::{
    Datum, Expr, ExprKind, KeptId, Label, LaterId, Object, ObjectId, Place, PlaceKind, RuntimeCall,
    Stmt, StmtKind, Symbol, Variable,
};

/// Work that waits until the whole program has been read.
type Writer = dyn FnOnce(&mut Context) -> Result<()>;

pub(super) struct Deferred {
    slot: LaterId,
    span: Span,
    write: Box<Writer>,
}

/// Storage.
impl Context<'_> {
    /// A new static variable, which starts at zero and keeps its value.
    pub fn variable(&mut self, name: impl Into<String>, ty: Type) -> Place {
        let name = name.into();
        if ty.is_block() {
            let object = self.object(Object::zeroed(name, ty.size(), 1));
            return Place::element(object, 0, ty);
        }
        let fixed = None;
        let id = self.program.variables.push(Variable { name, ty, fixed });
        let kind = PlaceKind::Variable(id);
        Place { kind, ty }
    }

    /// A new variable that is set to the value here.
    pub fn temporary(&mut self, value: Expr) -> Place {
        let place = self.variable("temporary", value.ty);
        self.store(&place, value);
        place
    }

    /// Objects that nothing uses are left out of the program.
    pub fn object(&mut self, object: Object) -> ObjectId {
        self.budget.add_object(&object);
        self.program.objects.push(object)
    }

    /// Gives an object the bytes that it starts with.
    pub fn preset(&mut self, id: ObjectId, contents: Vec<Datum>) {
        self.program.objects[id].contents = contents;
        self.budget.add_object(&self.program.objects[id]);
    }

    pub fn object_mut(&mut self, id: ObjectId) -> &mut Object {
        &mut self.program.objects[id]
    }

    /// Adds an object and gives its address.
    pub fn data(&mut self, object: Object) -> Expr {
        Expr::address(Symbol::Object(self.object(object)))
    }

    /// This keeps the variable or array in memory at its full width, which makes it slower.
    pub fn address_of(&self, place: &Place) -> Expr {
        match &place.kind {
            PlaceKind::Variable(id) => Expr::address(Symbol::Variable(*id)),
            PlaceKind::Element {
                object,
                index,
                field,
            } => {
                let stride = i64::from(self.program.objects[*object].stride);
                Expr::address(Symbol::Object(*object)) + i64::from(*field) + index.clone() * stride
            }
            PlaceKind::PackedBit { object, index } => {
                Expr::address(Symbol::Object(*object)) + (index.clone() >> 3)
            }
            PlaceKind::Memory(address) => address.clone(),
        }
    }

    /// Links a part of the runtime that no code names, such as a flag or a claim on memory.
    pub fn require(&mut self, name: &str) {
        self.program.requirements.insert(name.to_owned());
    }

    /// Overrides a `setting` of the runtime.
    pub fn setting(&mut self, name: &str, value: i32) {
        self.program.settings.insert(name.to_owned(), value);
    }
}

/// Statements.
impl Context<'_> {
    pub fn emit(&mut self, kind: StmtKind) {
        let span = self.span;
        self.budget.add_statement(&kind);
        self.code.push(Stmt { kind, span });
    }

    /// Copies bits, cut or extended to the size of the place. `assign` follows the dialect's rules.
    pub fn store(&mut self, place: &Place, value: impl Into<Expr>) {
        self.emit(StmtKind::Store(place.clone(), value.into().to(place.ty)));
    }

    /// Writes the low byte of a value.
    pub fn poke(&mut self, address: impl Into<Expr>, value: impl Into<Expr>) {
        self.store(&Place::memory(address.into(), Type::Byte), value);
    }

    /// Calls a routine of the runtime; `Expr::call` does so for its result.
    pub fn call(&mut self, name: &'static str, arguments: impl Into<Vec<Expr>>) {
        let arguments = arguments.into();
        self.emit(StmtKind::Runtime(RuntimeCall { name, arguments }));
    }

    /// Evaluates now, and gives a stand-in that may be used any number of times in this statement.
    pub fn keep(&mut self, value: Expr) -> Expr {
        let is_settled = matches!(
            value.bare().kind,
            ExprKind::Constant(_) | ExprKind::Address(..) | ExprKind::Kept(_)
        );
        if is_settled {
            return value;
        }
        let (id, ty, description) = (self.new_kept(), value.ty, value.any_description());
        self.emit(StmtKind::Keep(id, value));
        let kept = Expr::new(ExprKind::Kept(id), ty);
        match description {
            Some(description) => kept.with_description(description),
            None => kept,
        }
    }

    /// As `keep`, for a value of any type that must outlast a call of the program's own code.
    pub fn snapshot(&mut self, value: Expr) -> Result<Expr> {
        if value.ty == Type::String {
            strings::detach(self, value)
        } else if value.ty.is_block() {
            let copy = self.variable("temporary", value.ty);
            self.assign(&copy, value)?;
            Ok(copy.read())
        } else {
            Ok(self.keep(value))
        }
    }

    /// Evaluates the index now, so that the place may be used more than once.
    pub fn keep_place(&mut self, mut place: Place) -> Place {
        if let PlaceKind::Element { index, .. }
        | PlaceKind::PackedBit { index, .. }
        | PlaceKind::Memory(index) = &mut place.kind
        {
            *index = self.keep(index.clone());
        }
        place
    }

    /// Whether the program so far is one straight run of statements.
    pub fn runs_once(&self) -> bool {
        !self.budget.branches
    }

    fn new_kept(&mut self) -> KeptId {
        self.kept_count += 1;
        KeptId::from_u32(self.kept_count)
    }

    /// Collects what `write` emits, instead of adding it here.
    pub fn capture<T>(&mut self, write: impl FnOnce(&mut Self) -> T) -> (Vec<Stmt>, T) {
        let outer = std::mem::take(&mut self.code);
        let result = write(self);
        (std::mem::replace(&mut self.code, outer), result)
    }

    /// An expression that runs what `write` emits whenever it is evaluated.
    pub fn compute(&mut self, write: impl FnOnce(&mut Self) -> Result<Expr>) -> Result<Expr> {
        let (steps, value) = self.capture(write);
        Ok(value?.after(steps))
    }

    /// As `compute`, where nothing can fail.
    pub fn expression(&mut self, write: impl FnOnce(&mut Self) -> Expr) -> Expr {
        let (steps, value) = self.capture(write);
        value.after(steps)
    }

    pub fn when<T>(&mut self, condition: Expr, then: impl FnOnce(&mut Self) -> T) -> T {
        self.either(condition, then, |_| ()).0
    }

    pub fn either<T, U>(
        &mut self,
        condition: Expr,
        then: impl FnOnce(&mut Self) -> T,
        otherwise: impl FnOnce(&mut Self) -> U,
    ) -> (T, U) {
        let (then, first) = self.capture(then);
        let (otherwise, second) = self.capture(otherwise);
        match condition.as_constant() {
            Some(0) => self.code.extend(otherwise),
            Some(_) => self.code.extend(then),
            None => self.emit(StmtKind::If(condition, then, otherwise)),
        }
        (first, second)
    }

    pub fn repeat_while<T>(&mut self, condition: Expr, body: impl FnOnce(&mut Self) -> T) -> T {
        let (body, result) = self.capture(body);
        self.emit(StmtKind::While(Vec::new(), condition, body));
        result
    }

    /// Repeats the body until the truth value that it gives holds.
    pub fn repeat_until(&mut self, body: impl FnOnce(&mut Self) -> Expr) {
        let (body, done) = self.capture(body);
        let again = if done.is_truth() {
            !done
        } else {
            done.equals(0)
        };
        self.emit(StmtKind::While(body, again, Vec::new()));
    }

    /// Runs the body with each index from 0 up to, but not including, an unsigned count.
    pub fn count_up<T>(&mut self, count: Expr, body: impl FnOnce(&mut Self, Expr) -> T) -> T {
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
}

/// Labels, and code that goes elsewhere or comes later.
impl Context<'_> {
    /// Labels are for statements only, since an expression may be evaluated in several places.
    pub fn new_label(&mut self) -> Label {
        self.program.labels.push(None)
    }

    pub fn named_label(&mut self, name: impl Into<String>) -> Label {
        self.program.labels.push(Some(name.into()))
    }

    pub fn place_label(&mut self, label: Label) {
        self.emit(StmtKind::Label(label));
    }

    pub fn goto(&mut self, label: Label) {
        self.emit(StmtKind::Goto(label));
    }

    pub fn goto_if(&mut self, condition: Expr, label: Label) {
        let next = self.new_label();
        self.emit(StmtKind::Branch(condition, label, next));
        self.place_label(next);
    }

    pub fn goto_unless(&mut self, condition: Expr, label: Label) {
        let next = self.new_label();
        self.emit(StmtKind::Branch(condition, next, label));
        self.place_label(next);
    }

    pub fn gosub(&mut self, label: Label) {
        self.emit(StmtKind::Call(label));
    }

    /// Writes a subroutine out of line, at a label from `named_label`. It cannot use kept values.
    pub fn subroutine<T>(&mut self, label: Label, body: impl FnOnce(&mut Self) -> T) -> T {
        let (code, result) = self.capture(|cx| {
            cx.place_label(label);
            let result = body(cx);
            cx.emit(StmtKind::Return);
            result
        });
        self.subroutines.extend(code);
        result
    }

    /// Adds statements that run before the program's first.
    pub fn at_start<T>(&mut self, write: impl FnOnce(&mut Self) -> T) -> T {
        let (code, result) = self.capture(write);
        self.prologue.extend(code);
        result
    }

    /// Leaves a gap here, and fills it once the whole program has been read.
    pub fn later(&mut self, write: impl FnOnce(&mut Context) -> Result<()> + 'static) {
        let (slot, span, write) = (self.gap(), self.span, Box::new(write));
        self.deferred.push_back(Deferred { slot, span, write });
    }

    /// A value that is worked out once the whole program has been read.
    pub fn later_value(
        &mut self,
        ty: Type,
        write: impl FnOnce(&mut Context) -> Result<Expr> + 'static,
    ) -> Expr {
        let id = self.new_kept();
        self.later(move |cx| write(cx).map(|value| cx.emit(StmtKind::Keep(id, value.to(ty)))));
        Expr::new(ExprKind::Kept(id), ty)
    }

    pub(super) fn gap(&mut self) -> LaterId {
        let slot = self.program.later.push(Vec::new());
        self.emit(StmtKind::Later(slot));
        slot
    }

    /// Writes the code for a gap, as part of the statement at `span`.
    pub(super) fn fill<T>(
        &mut self,
        gap: LaterId,
        span: Span,
        write: impl FnOnce(&mut Self) -> T,
    ) -> T {
        let outer = std::mem::replace(&mut self.span, span);
        let (code, result) = self.capture(write);
        (self.program.later[gap], self.span) = (code, outer);
        result
    }

    pub(super) fn run_deferred(&mut self) {
        while let Some(Deferred { slot, span, write }) = self.deferred.pop_front()
            && !self.is_over_budget()
        {
            let result = self.fill(slot, span, |cx| write(cx));
            self.recover(result);
        }
    }
}
