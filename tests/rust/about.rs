//! What edits are about.

use crate::references::{CLAUSES, compared};
use anchorline::About;

/// What the edits are about when `was` becomes `is` in the middle of a long sentence.
fn abouts(was: &str, is: &str) -> Vec<About> {
    let text =
        |words: &str| format!("{} Under these terms {words} as the parties have agreed. {}", CLAUSES[0], CLAUSES[1]);
    let mut abouts: Vec<_> = compared(&text(was), &text(is))
        .matches
        .iter()
        .flat_map(|found| &found.changes)
        .map(|edit| edit.about)
        .collect();
    abouts.dedup();
    abouts
}

fn assert_all_about(about: About, pairs: &[(&str, &str)]) {
    let wrong = pairs.iter().flat_map(|&(a, b)| [(a, b), (b, a)]).map(|(a, b)| (a, b, abouts(a, b)));
    assert_eq!(wrong.filter(|(_, _, found)| *found != [about]).collect::<Vec<_>>(), []);
}

#[test]
fn figures() {
    assert_all_about(
        About::Figure,
        &[
            ("$1,000.50", "$1,000.75"),
            ("$500", "€500"),
            ("500 dollars", "500 euros"),
            ("5%", "5"),
            ("2.500 Euro", "2,500 Euro"),
            ("thirty days", "sixty days"),
            ("twenty-one days", "twenty days"),
            ("thirty (30) days", "thirty (30) weeks"),
            ("10 days", "10 business days"),
            ("10 calendar days", "10 business days"),
            ("50 μg", "50 mg"),
            ("a rate of 1.5 applies", "a rate of 2.5 applies"),
            ("the limit is 5", "the limit is 7"),
            ("price:500 EUR", "price:900 EUR"),
            ("at least 5 days", "at most 5 days"),
            ("5 mW", "5 MW"),
            ("1.5 million", "1.5 billion"),
            ("at -5 degrees", "at 5 degrees"),
            ("one copy", "two copies"),
            ("per month", "per year"),
            ("paid monthly", "paid quarterly"),
            ("on 1 May", "on 1 June"),
            ("by May 2025", "by 2025"),
            ("the first anniversary", "the second anniversary"),
            ("vierzehn Tage", "dreißig Tage"),
            ("drei Wochen", "drei Monate"),
            ("trente jours", "soixante jours"),
            ("dos meses", "dos años"),
            ("三十日内", "六十日内"),
            ("十日内", "十个工作日内"),
            ("خلال ثلاثين يوما", "خلال ستين يوما"),
        ],
    );
}

#[test]
fn negations() {
    assert_all_about(
        About::Negation,
        &[
            ("it shall pay", "it shall not pay"),
            ("it shall pay", "it may not pay"),
            ("it can pay", "it cannot pay"),
            ("it does pay", "it doesn’t pay"),
            ("with consent", "without consent"),
            ("if agreed", "unless agreed"),
            ("the goods are free from defects", "the goods are not free from defects"),
            ("it shall give support", "it shall no longer give support"),
            ("the fee applies", "the fee does not apply"),
            ("it ends the lease", "it ends the lease without cause"),
            ("a lawful act", "an unlawful act"),
            ("a revocable licence", "a irrevocable licence"),
            ("a exclusive licence", "a non-exclusive licence"),
            ("er haftet", "er haftet nicht"),
            ("avec frais", "sans frais"),
            ("乙方承担", "乙方不承担"),
            ("يجوز له", "لا يجوز له"),
        ],
    );
}

#[test]
fn obligations() {
    let pairs = [
        ("it shall pay", "it may pay"),
        ("it MUST pay", "it SHOULD pay"),
        ("we may share data", "we do share data"),
        ("agents SHALL keep records", "agents keep records"),
        ("it shall pay", "it intends to pay"),
        ("it shall deliver", "it shall use commercially reasonable efforts to deliver"),
        ("er muss", "er kann"),
        ("il doit", "il peut"),
        ("乙方应当支付", "乙方可以支付"),
    ];
    assert_all_about(About::Obligation, &pairs);
}

#[test]
fn edits_to_references() {
    assert_all_about(
        About::Reference,
        &[
            ("Section 7.2", "Section 8.2"),
            ("Section 6.1(b)", "Section 6.1(c)"),
            ("Sections 3 and 4", "Sections 3 and 5"),
            ("Article IV", "Article V"),
            ("§ 5 Absatz 2", "§ 5 Absatz 3"),
            ("section 5 of the Act", "section 6 of the Act"),
            ("依照第三条", "依照第四条"),
        ],
    );
}

#[test]
fn wording() {
    assert_all_about(
        About::Wording,
        &[
            ("the one that applies", "the clause that applies"),
            ("any third party", "any outside party"),
            ("its business needs", "its commercial needs"),
            ("it cannot pay", "it can not pay"),
            ("within one month", "within a month"),
            ("they prove it", "they improve it"),
            ("[the list](https://example.com/2023)", "[the list](https://example.com/2024)"),
            ("invoice No. 5", "invoice number 5"),
            ("这很重要", "这非常重要"),
            ("mehr als 2.500 Euro", "mehr als 2 500 Euro"),
            ("the licence v. 1.1", "the licence v. 2.0"),
            ("Copyright (c) 1999-2001 Kiln", "Copyright (c) 1999-2007 Kiln"),
            ("in version 1999/06/01", "in version 2003/12/01"),
            ("at src/main.rs:2:4", "at src/main.rs:2:5"),
            ("Copyright 2001 M. Kiln", "Copyright 2003 M. Kiln"),
            ("it runs continuously", "it runs without interruption"),
            ("it is used commercially", "it is used commercially and non-commercially"),
            ("some differences may exist", "some differences exist"),
            ("suits shall be brought in Leeds", "suits may be brought only in Leeds"),
            ("the part called Fees", "the part entitled Fees"),
            ("on these: Debian 8 and more", "on these: Debian 9 and more"),
            ("in the 1.5 series", "in the 4.1 series"),
            ("in any 1.5.x release", "in any 4.1.x release"),
            ("in version \"12.18\"", "in version \"13.20\""),
            ("no agent may sign", "an agent must not sign"),
            ("it breaks the rules", "it does not respect the rules"),
            ("it cannot and will not pay", "it will not pay"),
            ("both officers shall cooperate", "both officers cooperate"),
            ("they may employ agents", "they often employ agents"),
        ],
    );
}

#[test]
fn a_duty_is_read_within_its_own_clause() {
    assert_all_about(
        About::Obligation,
        &[
            ("if there is no dispute, the Buyer shall pay", "if there is no dispute, the Buyer may pay"),
            ("no later than Friday the Buyer shall pay", "no later than Friday the Buyer may pay"),
            ("the buyer shall not pay", "the buyer need not pay"),
            ("the Buyer May sell", "the Buyer Shall sell"),
            ("Customer May sell", "Customer Shall sell"),
            ("Either Party May end it", "Either Party Shall end it"),
            ("You May sell", "You Must sell"),
        ],
    );
}

#[test]
fn a_value_is_the_same_however_it_is_scaled_or_spelled() {
    assert_all_about(
        About::Figure,
        &[
            ("$0 million", "$1 million"),
            ("$2000k", "$3000"),
            ("伍萬元", "伍億元"),
            ("貳萬元", "參萬元"),
            ("and Section 4, 30 employees attend", "and Section 4, 60 employees attend"),
            ("if a <b pay $500 and if a > b none", "if a <b pay $600 and if a > b none"),
        ],
    );
    assert_all_about(
        About::Wording,
        &[
            ("$2500k", "$2,500,000"),
            ("$1,000 thousand", "$1 million"),
            ("60 Tage", "sechzig Tage"),
            ("ehrgeizig", "geizig"),
            ("one second", "1 second"),
            ("30 second", "30 seconds"),
            ("flammable", "inflammable"),
        ],
    );
}

#[test]
fn a_number_in_a_name_or_in_code_is_no_figure() {
    assert_all_about(
        About::Wording,
        &[
            ("they run \"stable\" (Debian 11)", "they run \"stable\" (Debian 12)"),
            ("they set ``wait = 5 days``", "they set ``wait = 6 days``"),
        ],
    );
    assert_all_about(About::Figure, &[("they set ``wait`` to 5 days", "they set ``wait`` to 6 days")]);
}

#[test]
fn rewrapping_a_note_or_resizing_a_picture_raises_no_alarm() {
    let page = |width: u32, note: &str| {
        format!(
            "Fees\n====\n\n.. note:: Pay on time.\n\n.. image:: flow.png\n   :width: {width}%\n   :scale: {width} %\n   :height: {width} cm\n\n[4] {note} by Friday.\n"
        )
    };
    let old = page(40, "A late order is dropped if it\n    has not been paid");
    let new = page(60, "A late order is dropped if it has not\n    been paid");
    let edits = compared(&old, &new).matches.into_iter().flat_map(|found| found.changes);
    assert_eq!(edits.map(|edit| edit.about).collect::<Vec<_>>(), [About::Wording; 3]);
}

#[test]
fn a_no_reaches_as_far_as_its_clause() {
    assert_all_about(
        About::Wording,
        &[
            ("no director, officer or agent may sign", "no director, officer or agent shall sign"),
            (
                "no warranty, including but not limited to fitness, may arise",
                "no warranty, including but not limited to fitness, shall arise",
            ),
            ("no person who has no licence may drive", "no person who has no licence shall drive"),
            ("no party, acting alone, may sign", "no party, acting alone, shall sign"),
            ("no terms and conditions of the Buyer may apply", "no terms and conditions of the Buyer shall apply"),
        ],
    );
    assert_all_about(
        About::Obligation,
        &[
            ("it has no liability; the Buyer shall insure", "it has no liability; the Buyer may insure"),
            ("if there is no dispute, Buyer shall pay", "if there is no dispute, Buyer may pay"),
            ("at no extra cost, Supplier shall repair it", "at no extra cost, Supplier may repair it"),
            ("no fewer than three directors shall attend", "no fewer than three directors may attend"),
            ("there is no refund and Buyer shall keep it", "there is no refund and Buyer may keep it"),
            ("if there is no dispute the Buyer shall pay", "if there is no dispute the Buyer may pay"),
            ("a Buyer with no account shall pay", "a Buyer with no account may pay"),
            ("if no reply comes then the Buyer shall pay", "if no reply comes then the Buyer may pay"),
        ],
    );
}

#[test]
fn what_only_looks_like_markup_or_a_numeral_is_read_as_it_is_meant() {
    assert_all_about(
        About::Figure,
        &[
            ("they pay. In May it ends", "they pay. In June it ends"),
            ("it is due: May, or later", "it is due: June, or later"),
            ("it runs in April, May and July", "it runs in April, June and July"),
            ("they pay <USD 5> each", "they pay <USD 9> each"),
            ("the :scale: option costs $500", "the :scale: option costs $600"),
            ("it has a\n:height: 40 cm", "it has a\n:height: 60 cm"),
            ("they pay. The May invoice is due", "they pay. The June invoice is due"),
            ("they pay (in May)", "they pay (in June)"),
            ("they pay <Insert $500 a month>", "they pay <Insert $600 a month>"),
            ("``it is $500'' and ``so on''", "``it is $600'' and ``so on''"),
            ("`` `x` `` lasts 5 days and `y` too", "`` `x` `` lasts 6 days and `y` too"),
            ("set `name=''` and pay $500 with `pay`", "set `name=''` and pay $600 with `pay`"),
            ("if a <b and c = 0 pay $500, and if a > b none", "if a <b and c = 0 pay $600, and if a > b none"),
            ("陸萬元", "伍萬元"),
            ("保固期間為參年", "保固期間為陸年"),
        ],
    );
    assert_all_about(
        About::Wording,
        &[
            ("<td width=40% > holds it", "<td width=60% > holds it"),
            ("``a`b 5 days`` holds it", "``a`b 6 days`` holds it"),
            ("Copyright (c) 2019, 2020 Kiln", "Copyright (c) 2019, 2021 Kiln"),
            ("the Buyer May, at will, sell", "the Buyer may, at will, sell"),
            ("Tables 3, 4 show it", "Tables 3, 5 show it"),
            ("乙方登陸日起算", "乙方登入日起算"),
            ("sechzehn Tage", "16 Tage"),
        ],
    );
}
