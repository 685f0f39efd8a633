//! The model that is drafted from samples, alone and with a solution as a witness.

use itertools::Itertools;
use judge_search::form;
use std::str::SplitWhitespace;

/// What a solution reads. It gives `None` if it runs out of input, or would crash.
type Reader = fn(&mut Tokens) -> Option<()>;

struct Tokens<'a>(SplitWhitespace<'a>);

impl Tokens<'_> {
    fn number(&mut self) -> Option<usize> {
        self.0.next()?.parse().ok()
    }

    fn skip(&mut self, count: usize) -> Option<()> {
        (0..count).try_for_each(|_| self.0.next().map(drop))
    }

    /// N and another number, and then so many words as `words` makes of those.
    fn after_two(&mut self, words: fn(usize, usize) -> usize) -> Option<()> {
        let count = words(self.number()?, self.number()?);
        self.skip(count)
    }

    /// N and M, and then M edges between vertices that count from `first`.
    fn graph(&mut self, first: usize) -> Option<()> {
        let (vertices, edges) = (self.number()?, self.number()?);
        (0..2 * edges)
            .try_for_each(|_| (self.number()?.checked_sub(first)? < vertices).then_some(()))
    }
}

fn try_draft(samples: &[&str], reader: Option<Reader>) -> Option<form::Draft> {
    let samples = samples.iter().map(|sample| sample.replace(" / ", "\n") + "\n").collect_vec();
    let mut solution =
        |input: &str| reader?(&mut Tokens(input.split_whitespace())).map(|()| Vec::new());
    form::draft(&samples.iter().map(String::as_str).collect_vec(), Some(&mut solution))
}

/// The drafted `parse`, on one line.
fn draft(samples: &[&str], reader: Option<Reader>) -> String {
    let source = try_draft(samples, reader).expect("no form reads it").source;
    source.lines().skip_while(|line| !line.contains("fn parse")).skip(1).map(str::trim).join(" ")
}

#[track_caller]
fn has(draft: &str, parts: &[&str]) {
    for part in parts {
        assert!(draft.contains(part), "{part:?} is not in: {draft}");
    }
}

#[test]
fn each_form_gets_the_read_that_is_made_for_it() {
    for (sample, read) in [
        ("3 / 7 8 9", r#"let a: Vec<i64> = input.row(n, "a", todo!())?;"#),
        ("5 / 3 1 4 5 2", r#"input.permutation(n, "a")?"#),
        ("2 4 / #..# / .##.", r##"input.grid(n, m, "a row", "#.".chars())?"##),
        ("2 4 / S..# / .#G.", r##"input.marked_grid(n, m, "a row", "#.".chars(), "GS".chars())?"##),
        ("hello", r#"input.letters("s", todo!(), 'a'..='z')?"#),
        ("([])()", r#"input.brackets("s", todo!(), "()[]")?"#),
        ("())(", r#"input.letters("s", todo!(), "()".chars())?"#),
        ("4 / 1 2 / 1 3 / 3 4", "input.tree(n)?"),
        ("6 / 1 1 2 2 3", "input.parents(n, 1)?"),
        ("5 / 0 0 2 1", "input.parents(n, 0)?"),
        ("3 3 / 1 2 50 / 2 3 60 / 1 3 70", "input.weighted_graph(n, m, rules, todo!())?"),
        ("4 2 / 70 80 90 60 / 1 3 / 2 4", r#"let r = input.value("r", l..=n)?;"#),
        ("3 / push 7 / pop / push 8", r#"match input.choice("kind", &["push", "pop"])? {"#),
        ("3 2 2 / 70 / 80 / 90 / 1 3 60 / 2 2 3 / 1 2 50 / 2 1 3", "let mut left = [m, k];"),
        ("5 2 / 70 80 90 60 50 / 0 3 / 2 4", r#"let r = input.value("r", l..=n - 1)?;"#),
        ("3 / 0 / 3 / 7 8 9 / 4 / 5 6 5 9", "if n == 0 { Vec::new() } else { input.row(n,"),
        ("70 / 30 80 / 80 10 20 / 20 70 40 40 / 1 2 3 4 5", "let line = rows.len();"),
        ("10 20 / 30 5 / 7 7 / 0 0", "input.require(a != 0 && b != 0,"),
        ("2 / 3 / 7 8 9 / 1 / 5", r#"for _ in 0..t { // If the statement limits the sum of N"#),
        ("2 / 7 8 / 3 / 5 6 9 / 0", "if n == 0 {"),
        ("3 10 / apple 4 / pear 7 / fig 1", "for _ in 0..n { let s = input.letters("),
        ("1 2", r#"let y: i64 = input.value("y", todo!())?;"#),
        ("3 2 1 0 / 0", "if a.is_empty() {"),
        ("XO. / .X. / O.X", r#"input.grid(3, 3, "a row", "#),
        ("4 / 1234 / 2341 / 3412 / 4123", r#"input.grid(n, n, "a row", "#),
        ("2 / 4 2 1 4 3 / 5 5 1 4 2 3", r#"input.permutation(m, "a")?"#),
        ("5 / 2 4 1 5 3 / 4 5 1 3 2", r#"input.permutation(n, "b")?"#),
        ("melon / fig / plum / END", r#"if s == "END" {"#),
        ("melon / fig / plum / apple", "while !input.at_end() {"),
        (
            "2 / 3 / 17 F red cat / 20 M blue dog / 31 M red eel / 1 / 9 F green cat",
            "push((a, s, w, s2))",
        ),
        (
            "2 / 1234 / 3412 / 2143 / 4321 / 2341 / 4123 / 1432 / 3214",
            r#"input.grid(4, 4, "a row", "#,
        ),
        ("good morning", "// A guess: 2 words. It could also be: any text"),
    ] {
        has(&draft(&[sample], None), &[read]);
    }
    has(&draft(&["3 / abca", "5 / bbbabc"], None), &["n + 1..=n + 1"]);
}

#[test]
fn the_solution_chooses_among_the_forms_that_read_the_sample() {
    let cases: [(&str, Reader, &[&str]); 7] = [
        ("3 2 / 1 5 / 2 9 / 1 4", |it| it.after_two(|n, _| 2 * n), &["let x: i64", "push((a, b))"]),
        ("3 2 / 1 5 / 2 9 / 1 4", |it| it.after_two(|n, m| n * m), &["input.row(m, "]),
        (
            "2 3 4 / 1 2 3 4 / 5 6 7 8",
            |it| it.after_two(|n, _| 1 + 4 * n),
            &["for _ in 0..n {", "push((a, b, c, d))"],
        ),
        (
            "3 / 1 2 3 / 4 5 6 / 7 8 9 / 2 4 6",
            |it| it.number().and_then(|n| it.skip(4 * n)),
            &["for _ in 0..4 {", "input.row(n, "],
        ),
        (
            "3 3 / 5 1 2 / 0 1 2 / 1 0 2 / 0 0 1",
            |it| it.after_two(|n, q| n + 3 * q),
            &["input.row(n, ", "for _ in 0..m {"],
        ),
        ("3 3 / 1 2 / 2 3 / 3 1", |it| it.graph(1), &["input.graph(n, m, rules)"]),
        (
            "3 3 / 1 2 / 2 3 / 3 1",
            |it| it.after_two(|edges, _| 2 * edges),
            &["input.graph(m, n, rules)"],
        ),
    ];
    for (sample, reader, parts) in cases {
        has(&draft(&[sample], Some(reader)), parts);
    }
}

#[test]
fn a_guess_is_marked_with_the_other_reading_until_it_is_settled() {
    let list = ["3 / 7 8 9"];
    has(&draft(&list, None), &["// A guess: a row of N values. // It could also be: 3 values"]);
    let witnessed = draft(&list, Some(|it| it.number().and_then(|n| it.skip(n))));
    for settled in [witnessed, draft(&["3 / 7 8 9", "2 / 5 6"], None)] {
        assert!(!settled.contains("guess"), "{settled}");
    }
    has(
        &draft(&["3 2 / 1 5 / 2 9 / 1 4"], None),
        &["It could also be: N lines, each with 2 values"],
    );
}

#[test]
fn a_graph_s_rules_are_left_to_the_statement_and_so_is_a_first_vertex_that_nothing_shows() {
    let graph = ["5 3 / 1 2 / 2 3 / 4 1"];
    has(
        &draft(&graph, None),
        &["`.simple()`", "the samples do not tell. let rules: Graph = todo!();"],
    );
    has(&draft(&graph, Some(|it| it.graph(0))), &["rules.numbered_from(0))"]);
    assert!(!draft(&graph, Some(|it| it.graph(1))).contains("numbered_from"));
}

#[test]
fn a_solution_that_does_not_read_the_sample_changes_nothing() {
    let sample = ["3 2 / 1 5 / 2 9 / 1 4"];
    let readers: [Reader; 2] = [|_| None, |it| it.skip(1)];
    for reader in readers {
        assert_eq!(draft(&sample, Some(reader)), draft(&sample, None));
    }
}

#[test]
fn a_solution_that_reads_no_guessed_form_is_noticed() {
    let cubed: Reader = |it| it.number().and_then(|n| it.skip(n * n * n + 1));
    assert!(try_draft(&["2 / 1 2 3 4 5 6 7 8 9"], Some(cubed)).unwrap().is_contradicted);
}

#[test]
fn a_solution_that_does_not_show_what_it_reads_refutes_no_form() {
    // It adds up what there is of its list, and shows that only for the sample's length.
    let mut solution = |input: &str| {
        let mut numbers = input.split_whitespace().map(|word| word.parse::<usize>().unwrap_or(0));
        let count = numbers.next()?;
        let sum = if count == 3 { numbers.take(count).sum() } else { 0 };
        Some(sum.to_string().into_bytes())
    };
    let samples = ["3\n70\n80\n90\n", "2\n50\n60\n"];
    let witnessed = form::draft(&samples, Some(&mut solution)).unwrap();
    assert!(!witnessed.is_contradicted);
    assert_eq!(witnessed.source, form::draft(&samples, None).unwrap().source);
}

#[test]
fn a_range_that_cannot_be_shown_rightly_is_left_out() {
    let draft = draft(&["2 / 0.000000000000000001 / 123456.5"], None);
    assert!(!draft.contains("9.22") && draft.contains("let a: f64"), "{draft}");
}

#[test]
fn a_long_sample_is_drafted_too() {
    let lines = (0..5000).map(|line| format!(" / {}", line * line % 997 + 1));
    has(&draft(&[&format!("5000{}", String::from_iter(lines))], None), &["for _ in 0..n {"]);
}

#[test]
fn a_form_has_to_read_every_fixture() {
    assert!(try_draft(&["3 / 7 8 9", "2 / 5 6 1 1 1 1 1 1 1 1 1 1 / 4 4"], None).is_none());
}

#[test]
fn the_number_of_tests_counts_nothing_within_one() {
    let sample = ["3 / 3 / 2 5 1 / 4 3 7 / 2 / 100 6 / 9 100 / 5 / 12 8 30 8 1 / 5 5 21 14 2"];
    let two_rows: Reader =
        |it| (0..it.number()?).try_for_each(|_| it.number().and_then(|n| it.skip(2 * n)));
    let draft = draft(&sample, Some(two_rows));
    assert!(draft.matches("input.row(n, ").count() == 2 && !draft.contains("guess"), "{draft}");
}

#[test]
fn many_lines_of_small_numbers_do_not_make_the_guessing_endless() {
    let line = |cell: usize| format!("{} {} {}", cell / 9 + 1, cell % 9 + 1, cell * cell % 7 + 1);
    has(&draft(&[&(0..81).map(line).join(" / ")], None), &["lines.push((a, b, c))"]);
}
