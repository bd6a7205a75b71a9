//! The words that make an edit weighty, in English, German, French, Spanish, Chinese and Arabic.

use crate::text::mix;
use rustc_hash::FxHashMap;
use std::sync::LazyLock;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Sense {
    Number,
    /// A number only before a unit: "one month", but not "no one" or "third party".
    WeakNumber,
    /// A figure by itself: a currency sign, a month, "quarterly".
    Figure,
    /// A month only with a capital or beside a number.
    WeakMonth,
    /// Part of a figure after a number.
    Unit,
    /// The "business" of "business days".
    Qualifier,
    /// Stands for a number before a unit: "a month", "per year".
    Each,
    Negation,
    Obligation,
    /// Two Han characters that lack the sense that one of them has alone.
    Idiom,
    Plain,
}

const WORDS: [(Sense, &str); 10] = [
    (
        Sense::Number,
        "zero two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen \
        eighteen nineteen twenty thirty forty fifty sixty seventy eighty ninety hundred thousand million billion dozen \
        twice fourth fifth sixth seventh eighth ninth tenth twelfth fifteenth twentieth thirtieth thirds \
        zwei drei vier fünf sechs sieben acht neun zwölf millionen deux trois quatre cinq sept huit dix onze douze \
        quinze vingt trente quarante cinquante soixante mille dos tres cuatro cinco seis siete ocho nueve diez doce \
        quince veinte treinta cuarenta cincuenta sesenta noventa cien ciento mil millones \
        二 两 三 四 五 六 七 八 九 十 百 千 万 亿 壹 贰 叁 肆 伍 陆 柒 捌 玖 拾 佰 仟 \
        اثنين ثلاث ثلاثة أربع أربعة خمس خمسة ست ستة سبعة ثمانية تسعة عشر عشرة عشرين ثلاثين ثلاثون أربعين خمسين ستين ستون \
        تسعين مائة مئة ألف آلاف مليون يومين شهرين سنتين",
    ),
    (Sense::WeakNumber, "one first second third half once single double triple elf neuf seize cent 一 半 واحد"),
    (
        Sense::Figure,
        "$ € £ ¥ ₹ ￥ % ‰ ％ ٪ usd eur gbp chf jpy cny cad aud percent prozent hourly daily weekly monthly quarterly \
        annually yearly january february april june july september october november december monday tuesday wednesday \
        thursday friday saturday sunday januar februar märz mai juni juli oktober dezember täglich wöchentlich \
        monatlich jährlich janvier février avril juin juillet août septembre octobre novembre décembre enero febrero \
        marzo abril mayo junio julio agosto septiembre octubre noviembre diciembre \
        يناير فبراير أبريل مايو يونيو يوليو أغسطس سبتمبر أكتوبر نوفمبر ديسمبر",
    ),
    (Sense::WeakMonth, "march august mars jan feb mar apr jun jul aug sep oct nov dec مارس"),
    (
        Sense::Unit,
        "seconds minute hour day week fortnight month quarter year annum dollar euro pound cents pence yen kg km mile \
        kb mb gb tb am pm stunde stunden tag tage tagen werktage werktagen woche wochen monat monate monaten monats \
        jahr jahre jahren jahres heure jour semaine mois ans année hora día semana mes meses año \
        时 日 天 周 月 年 元 ساعة ساعات يوم يوما أيام أسبوع أسابيع شهر شهرا أشهر سنة سنوات دولار ريال درهم",
    ),
    (
        Sense::Qualifier,
        "business working calendar consecutive full ouvrés ouvrables hábiles naturales 个 工 作 自 然 小 美 欧 عمل",
    ),
    (Sense::Each, "a an per each every ein eine einem einen einer eines pro un une par por 每"),
    (
        Sense::Negation,
        "not no never cannot without unless neither nor none nothing nobody non except nicht kein keine keinen keinem \
        keiner keines nie niemals ohne weder pas jamais aucun aucune sans ni sauf nunca sin ningún ninguna \
        不 未 无 非 没 勿 無 沒 لا لم لن ليس ليست غير دون بدون عدم",
    ),
    (
        Sense::Obligation,
        "shall must may should will can might ought required obliged obligated entitled permitted prohibited optional \
        mandatory recommended undertakes muss müssen darf dürfen kann können soll sollen verpflichtet berechtigt doit \
        doivent devra devront peut peuvent pourra pourront debe deben deberá deberán puede pueden podrá podrán \
        应 應 须 須 必 可 يجب يجوز ينبغي يلتزم تلتزم يحق يمكن يتعين",
    ),
    (
        Sense::Idiom,
        "三方 十分 万一 非常 未来 无论 不同 不过 不仅 不断 相应 对应 响应 供应 适应 应用 可能 许可 认可 可见 可变 必要 陆续",
    ),
];

/// German writes a number as one word, which ends in one of these.
const NUMBER_ENDINGS: [&str; 5] = ["zehn", "ßig", "zig", "hundert", "tausend"];
/// Arabic writes "and", "so" and "the" as part of the next word.
const PROCLITICS: [&str; 3] = ["و", "ف", "ال"];

static SENSES: LazyLock<FxHashMap<u64, Sense>> = LazyLock::new(|| {
    let mut senses = FxHashMap::default();
    for (sense, words) in WORDS {
        for word in words.split(' ') {
            senses.insert(caseless_key(word), sense);
            if sense == Sense::Unit {
                senses.entry(caseless_key(&format!("{word}s"))).or_insert(sense);
            }
        }
    }
    senses
});

/// The same for a word in either case, and with or without Arabic's vowel signs.
pub(super) fn caseless_key(word: &str) -> u64 {
    let letters = word.chars().filter(|letter| !('\u{64b}'..='\u{652}').contains(letter));
    letters.fold(1, |key, letter| mix(key, u64::from(letter) | if ('A'..='Þ').contains(&letter) { 0x20 } else { 0 }))
}

pub(super) fn sense(word: &str) -> Sense {
    if word.starts_with(char::is_numeric) {
        return Sense::Number;
    }
    let listed = |word: &str| SENSES.get(&caseless_key(word)).copied();
    listed(word).unwrap_or_else(|| match word.as_bytes().last() {
        Some(b't' | b'T') if ["n't", "n’t", "N'T", "N’T"].iter().any(|ending| word.ends_with(ending)) => {
            Sense::Negation
        }
        Some(b'n' | b'g' | b't' | b'd')
            if word != "einzig" && NUMBER_ENDINGS.iter().any(|ending| word.ends_with(ending)) =>
        {
            Sense::Number
        }
        Some(0x80..) => PROCLITICS.iter().find_map(|start| listed(word.strip_prefix(start)?)).unwrap_or(Sense::Plain),
        _ => Sense::Plain,
    })
}

/// Words that only look like the negation of another.
const FALSE_NEGATIONS: [&str; 10] =
    ["improve", "incorporat", "inform", "insure", "intend", "invalua", "discount", "discover", "discharg", "disclos"];
/// With the shortest stem that each negates: "unfit" is a negation, "input" and "display" are not.
const NEGATING_PREFIXES: [(&str, usize); 7] =
    [("un", 3), ("non", 3), ("in", 5), ("im", 5), ("il", 5), ("ir", 5), ("dis", 5)];

/// "lawful" for "unlawful".
pub(super) fn negated_stem(word: &str) -> Option<&str> {
    if !matches!(word.as_bytes().first()?.to_ascii_lowercase(), b'u' | b'n' | b'i' | b'd') {
        return None;
    }
    let after = |start: &str| word.split_at_checked(start.len()).filter(|(head, _)| head.eq_ignore_ascii_case(start));
    let stem =
        NEGATING_PREFIXES.iter().find_map(|&(prefix, least)| after(prefix).filter(|(_, stem)| stem.len() >= least))?.1;
    FALSE_NEGATIONS.iter().all(|start| after(start).is_none()).then_some(stem)
}
