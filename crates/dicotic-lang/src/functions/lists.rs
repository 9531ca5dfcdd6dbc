//! Lists.

use std::sync::Arc;

use dicotic_base::{ErrorKind, Relation, Result, Truth};
use dicotic_notation::Style;
use dicotic_sylver::Semigroup;
use num_bigint::BigInt;

use crate::evaluator::{Callable, Fold, Role, slice};
use crate::lists::{Pattern, frontier, ranks};
use crate::operators::{equal, relation};
use crate::registry::{Operands, Rest, Returned, Type};
use crate::value::{Angled, Classes, Items, Value, admit_list};
use crate::{Call, Function};

type Shared = Arc<Items>;
type Rule = Arc<Callable>;

pub(super) fn functions() -> Vec<Function> {
    let mut functions = folds();
    functions.extend(parts().into_iter().chain(orders_and_sets()));
    functions
}

/// The functions that go through a list once, and need no comprehension to be built.
fn folds() -> Vec<Function> {
    vec![
        of_operands(
            Function::new("sum", "The sum of a list of games, or of what f makes of them."),
            Fold::Sum,
        )
        .for_example("sum([^, ^, *])", "^^*"),
        of_operands(
            Function::new("product", "The product of a list of numbers, or of what f makes of them."),
            Fold::Product,
        )
        .for_example("product(1..5)", "120"),
        of_operands(
            Function::new(
                "min",
                "The element that is at most every other, or the least value of f. There must be one.",
            ),
            Fold::Least,
        )
        .also_called(&["minimum"])
        .for_example("min([^, 0, 1])", "0"),
        of_operands(
            Function::new(
                "max",
                "The element that is at least every other, or the greatest value of f. There must be one.",
            ),
            Fold::Greatest,
        )
        .also_called(&["maximum"])
        .for_example("max(games_born_by(2))", "2"),
        of_truths::<Count>(
            Function::new("count", "How many elements are true, or pass the test f."),
            Fold::Count,
        )
        .for_example("count(g > 0 for g in games_born_by(2))", "6"),
        of_truths::<Truth>(
            Function::new("all", "Whether every element is true, or passes the test f. It may be unknown."),
            Fold::All,
        )
        .also_called(&["for_all"])
        .for_example("all(*n <> 0 for n in [1..9])", "true"),
        of_truths::<Truth>(
            Function::new("any", "Whether some element is true, or passes the test f. It may be unknown."),
            Fold::Any,
        )
        .also_called(&["exists", "for_any"])
        .for_example("any([^, *], g -> g < 0)", "false"),
        Function::new("first", "The first element, or the first that passes the test f; or none.")
            .also_called(&["head"])
            .for_example("first(n for n in [1..10**12] where n * n > 50)", "8")
            .folds_as(Fold::First)
            .takes(["list", "f"], |call, (list, test): (Shared, Option<Rule>)| match test {
                Some(test) => call.caller.map(Fold::First, Role::Test, &test, &list),
                None => Ok(list.first().cloned().unwrap_or(Value::None)),
            }),
        each(Function::new("map", "What f makes of each element. The list may come first."), Role::Image)
            .also_called(&["apply", "list"])
            .for_example("map(temperature, [+-1, *])", "[1,0]"),
        each(
            Function::new("filter", "The elements that pass the test f. The list may come first."),
            Role::Test,
        )
        .also_called(&["filtered"])
        .for_example("filter(is_number, [1, *, 1/2])", "[1,1/2]"),
    ]
}

fn parts() -> Vec<Function> {
    vec![
        Function::new("length", "The number of elements of a list, or of characters of a string.")
            .also_called(&["size"])
            .counting()
            .for_example("length(left_options(*5))", "5")
            .takes(["list"], |_, text: Arc<str>| Ok(text.chars().count()))
            .takes(["list"], |_, list: Shared| Ok(list.len())),
        Function::new("is_empty", "Whether a list has no elements.")
            .for_example("is_empty([])", "true")
            .takes(["list"], |_, list: Shared| Ok(list.is_empty())),
        Function::new("to_list", "The elements of a list or a set, as a list.")
            .also_called(&["table"])
            .for_example("to_list({1,2})", "[1,2]")
            .takes(["list"], |_, list: Vec<Value>| Ok(list)),
        Function::new("tail", "All but the first element.")
            .for_example("tail([5,6,7])", "[6,7]")
            .takes(["list"], |call, list: Shared| call.list(list.iter().skip(1).cloned())),
        Function::new("take", "The first n elements, or all if there are fewer.")
            .for_example("take([5,6,7], 2)", "[5,6]")
            .takes(["list", "n"], |call, (list, count): (Shared, usize)| {
                call.list(list.iter().take(count).cloned())
            }),
        Function::new("sublist", "list[i..j].").for_example("sublist([5,6,7,8], 2, 3)", "[6,7]").takes(
            ["list", "i", "j"],
            |call, (list, first, last): (Shared, i64, i64)| {
                slice(&Value::List(list), &first.into(), &last.into(), call.budget)
            },
        ),
        Function::new("adjoin", "The list with x added at its end.")
            .for_example("adjoin([5,6], 1)", "[5,6,1]")
            .takes(["list", "x"], |call, (list, x): (Shared, Value)| {
                call.list(list.iter().cloned().chain([x]))
            }),
        Function::new("concat", "Lists or strings, end to end. They may also be given as one list.")
            .also_called(&["concatenation"])
            .for_example("concat([1,2], [*])", "[1,2,*]")
            .takes(["lists"], |call, Rest(parts)| concat(&parts, call)),
        Function::new("reverse", "A list or a string, backwards.")
            .also_called(&["reversed"])
            .for_example("reverse([1,2,3])", "[3,2,1]")
            .takes(["list"], |_, text: Arc<str>| Ok(text.chars().rev().collect::<String>()))
            .takes(["list"], |call, list: Shared| call.list(list.iter().rev().cloned())),
    ]
}

fn orders_and_sets() -> Vec<Function> {
    vec![
        Function::new("sort", "The list in order of its elements, or of their keys. No game comes before a lesser one.")
            .also_called(&["sorted"])
            .for_example("sort([+-3, +-1, +-2], temperature)", "[+-1,+-2,+-3]")
            .takes(["list", "key"], |call, (list, key): (Shared, Option<Rule>)| {
                let keys = key.map(|key| call.caller.map(Fold::List, Role::Image, &key, &list)).transpose()?;
                call.list(sorted(&list, &ranks(keys.as_ref().and_then(Value::items).unwrap_or(&list), call.budget)?))
            }),
        Function::new("maximal", "The distinct elements than which no other is greater.")
            .for_example("maximal([0, *, -1])", "[0,*]")
            .takes(["list"], |call, Operands(list)| frontier(&list, Relation::Greater, call.budget)),
        Function::new("minimal", "The distinct elements than which no other is less.")
            .for_example("minimal([0, *, 1])", "[0,*]")
            .takes(["list"], |call, Operands(list)| frontier(&list, Relation::Less, call.budget)),
        Function::new("unique", "The list without any element that equals an earlier one.")
            .also_called(&["distinct"])
            .for_example("unique([*+*, 0, *])", "[0,*]")
            .takes(["list"], |call, list: Shared| Classes::distinct(&list, call.budget)),
        Function::new("to_set", "The distinct elements, sorted if they can be, so that equal sets are equal lists.")
            .also_called(&["set"])
            .for_example("to_set([3,1,3])", "[1,3]")
            .takes(["list"], |call, list: Shared| set(&list, call)),
        Function::new("union", "The set of the elements of two lists.")
            .for_example("union({1,2}, {2,5})", "[1,2,5]")
            .takes(["a", "b"], |call, (a, b): (Shared, Shared)| set(&[&a[..], &b].concat(), call)),
        Function::new("intersection", "The set of the elements that two lists share. If either is a semigroup, the semigroup of the common elements.")
            .also_called(&["intersection_of_numerical_semigroups"])
            .for_example("intersection({1,2,7}, {2,5,7})", "[2,7]")
            .takes(["a", "b"], |call, _: (Arc<Semigroup>, Shared)| common_semigroup(call))
            .takes(["a", "b"], |call, _: (Shared, Arc<Semigroup>)| common_semigroup(call))
            .takes(["a", "b"], |call, (a, b): (Shared, Shared)| set(&intersection(&a, &b, call)?, call)),
        Function::new("member", "x in list: whether x equals an element of a list, lies in a semigroup, or is part of a string.")
            .for_example("member(0, [*+*])", "true")
            .takes(["x", "list"], |_, (part, text): (Arc<str>, Arc<str>)| Ok(Truth::from(text.contains(&*part))))
            .takes(["x", "list"], |call, (x, list): (Value, Shared)| match &call.arguments[1] {
                semigroup @ Value::Semigroup(_) => is_in_semigroup(&x, semigroup, call).map(Truth::from),
                _ => is_among(&x, &list, call),
            }),
        Function::new("index_of", "The place of the first element that equals x, from 1; or 0 if none does.")
            .for_example("index_of([5,6,7], 6)", "2")
            .takes(["list", "x"], |call, (list, x): (Shared, Value)| {
                for (element, place) in list.iter().zip(1usize..) {
                    call.budget.check()?;
                    if Value::from(equal(element, &x, call.budget)?).holds()? {
                        return Ok(place);
                    }
                }
                Ok(0)
            }),
        Function::new("guess_period", "A conjecture [start, period, step]: from that place on, each period adds the step. It must cover half of the list, and three periods.")
            .for_example("guess_period([7,0,1,1,2,2,3,3,4])", "[2,2,1]")
            .takes(["list"], |call, list: Shared| {
                let Some(Pattern { start, period, step }) = Pattern::of(&list, call.budget)? else { return Ok(None) };
                call.note(0, "this period is a conjecture: it holds in the list, and nothing is proved beyond");
                Ok(Some(vec![Value::from(start + 1), period.into(), step.unwrap_or(0_i64.into())]))
            }),
    ]
}

fn fold(fold: Fold, list: &[Value], function: Option<Rule>, call: &Call) -> Result<Value> {
    match function {
        Some(function) => call.caller.map(fold, Role::Image, &function, list),
        None => fold.of(list.iter().cloned().map(Ok), call.budget),
    }
}

fn of_operands(function: Function, way: Fold) -> Function {
    function
        .folds_as(way)
        .takes(["list", "f"], move |call, (Operands(list), function)| fold(way, &list, function, call))
}

/// An answer that is known to be of the type `T`.
struct Of<T>(Value, std::marker::PhantomData<T>);
type Count = u64;

impl<T: Returned> Returned for Of<T> {
    const TYPE: Type = T::TYPE;
    fn into_value(self, _: &Call) -> Result<Value> {
        Ok(self.0)
    }
}

fn of_truths<T: Returned + 'static>(function: Function, way: Fold) -> Function {
    function.folds_as(way).takes(["list", "f"], move |call, (list, test): (Shared, _)| {
        Ok(Of::<T>(fold(way, &list, test, call)?, Default::default()))
    })
}

fn each(function: Function, role: Role) -> Function {
    let list = move |call: &Call, rule: Rule, list: Shared| {
        Ok(Of::<Vec<Value>>(call.caller.map(Fold::List, role, &rule, &list)?, Default::default()))
    };
    function
        .takes(["f", "list"], move |call, (rule, elements)| list(call, rule, elements))
        .takes(["list", "f"], move |call, (elements, rule)| list(call, rule, elements))
}

fn concat(parts: &[Value], call: &Call) -> Result<Value> {
    let is_text = |part: &Value| matches!(part, Value::Text(_));
    let parts = match parts {
        [Value::List(inner)] if inner.iter().all(|part| is_text(part) || part.items().is_some()) => inner,
        _ => parts,
    };
    if parts.first().is_some_and(is_text) {
        parts.iter().try_for_each(|part| part.text().map(drop))?;
        return super::text::join(parts, "", Style::Ascii, call.budget).map(Value::from);
    }
    let lists = parts.iter().map(Value::list).collect::<Result<Vec<_>>>()?;
    let length = lists.iter().map(|list| list.len() as u64).sum();
    admit_list(length, call.budget)?;
    call.budget.spend(length)?;
    Ok(lists.concat().into())
}

fn sorted(list: &[Value], ranks: &[usize]) -> Vec<Value> {
    let mut order: Vec<usize> = (0..list.len()).collect();
    order.sort_by_key(|&place| ranks[place]);
    order.into_iter().map(|place| list[place].clone()).collect()
}

fn set(list: &[Value], call: &Call) -> Result<Vec<Value>> {
    let distinct = Classes::distinct(list, call.budget)?;
    match ranks(&distinct, call.budget) {
        Err(error) if error.kind() == ErrorKind::Domain => Ok(distinct),
        ranks => Ok(sorted(&distinct, &ranks?)),
    }
}

fn common_semigroup(call: &Call) -> Result<Angled> {
    let [a, b] = [0, 1].map(|place| call.at(place, call.arguments[place].semigroup(call.budget)));
    a?.intersection(&*b?, call.budget).map(Angled)
}

fn intersection(a: &[Value], b: &[Value], call: &Call) -> Result<Vec<Value>> {
    let mut classes = Classes::default();
    b.iter().try_for_each(|element| classes.of(element, call.budget).map(drop))?;
    let in_b = classes.firsts.len();
    let mut shared = Vec::new();
    for element in a {
        if classes.of(element, call.budget)? < in_b {
            shared.push(element.clone());
        }
    }
    Ok(shared)
}

pub(super) fn is_among(x: &Value, list: &[Value], call: &Call) -> Result<Truth> {
    let matches = list.iter().map(|element| equal(element, x, call.budget).map(Value::from));
    Fold::Any.of(matches, call.budget)?.truth()
}

/// Its generators may have a common factor.
fn is_in_semigroup(x: &Value, semigroup: &Value, call: &Call) -> Result<bool> {
    let number = x.to_number(call.budget)?;
    let Some(n) = number.as_ref().and_then(|x| x.to_integer()).filter(|&n| *n >= BigInt::ZERO) else {
        return Ok(false);
    };
    match semigroup.semigroup(call.budget) {
        Ok(numerical) => Ok(numerical.try_contains(n, call.budget)?),
        Err(_) => {
            let multiples = Value::generated_by(vec![n.clone().into()], call.budget)?;
            Ok(matches!(relation(&multiples, semigroup, call.budget)?, Relation::Less | Relation::Equal))
        }
    }
}
