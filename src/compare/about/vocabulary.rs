//! The words that make an edit weighty, in English, German, French, Spanish, Chinese and Arabic.

use crate::text::{hash, millionths, word_key};
use rustc_hash::FxHashMap;
use std::sync::LazyLock;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Sense {
    Digits,
    Number,
    /// Multiplies the number before it.
    Scale,
    /// A currency or a sign, on either side of a number.
    Sign,
    /// Says which way a figure is a limit: "at least".
    Bound,
    Unit,
    /// A unit whose case matters: mW, MW.
    Symbol,
    /// The "business" of "business days".
    Qualifier,
    /// Stands for 1 before a unit: "a month", "per year".
    Each,
    /// Or a day of the week.
    Month,
    /// What may lie between the numbers of a date or a list.
    Link,
    Of,
    /// The number after it says which, not how many.
    Designator,
    /// The number in a cross-reference.
    Label,
    /// A version, a hash, or digits in a name.
    Id,
    Negation,
    /// A negation that qualifies the rest of its sentence, however much it brings with it.
    Exception,
    /// Says "not" in other words.
    Denial,
    /// Repeats a negation that came before it: "nor".
    Echo,
    /// Makes a set phrase of the negation before it: "not only", "no later than".
    Hedge,
    /// Binds or frees someone by being there.
    Obligation,
    /// Turns a duty to do into a duty to try: "use reasonable efforts to".
    Effort,
    /// One who can be given leave, besides a name.
    Party,
    /// Often comes and goes with the tense or the style, so it counts only against another.
    Modal,
    /// May say what an obligation said, and is mostly something else.
    Paraphrase,
    /// Comes and goes with the grammar of a negation or an obligation.
    Auxiliary,
    /// Two Han characters that lack the sense that one of them has alone.
    Idiom,
    Plain,
}

/// A fact of this weight matters if it merely comes or goes. A lighter one must have been exchanged for another.
pub(super) const SURE: u8 = 2;

impl Sense {
    /// The most that a fact can weigh which holds a word of this sense, without help from the others in an edit.
    pub(super) const fn weight(self) -> u8 {
        match self {
            Self::Plain | Self::Each | Self::Link | Self::Of | Self::Designator | Self::Party => 0,
            Self::Paraphrase | Self::Denial | Self::Echo | Self::Hedge | Self::Auxiliary => 0,
            Self::Modal | Self::Bound => 1,
            _ => SURE,
        }
    }
}

/// Words that a slash joins have one value, which is the first one's. The first listing of a word holds.
const WORDS: [(Sense, &str); 24] = [
    (
        Sense::Number,
        "0/zero/零/〇 0.5/half/半 1/one/first/once/single/一/壹/واحد 2/two/second/twice/double/zwei/deux/dos/二/两/兩/贰/貳/اثنين \
        3/three/third/thirds/triple/drei/trois/tres/三/叁/叄/參/ثلاث/ثلاثة 4/four/fourth/vier/quatre/cuatro/四/肆/أربع/أربعة \
        5/five/fifth/fünf/cinq/cinco/五/伍/خمس/خمسة 6/six/sixth/sechs/seis/六/陆/陸/ست/ستة \
        7/seven/seventh/sieben/siete/七/柒/سبعة 8/eight/eighth/acht/huit/ocho/八/捌/ثمانية \
        9/nine/ninth/neun/neuf/nueve/九/玖/تسعة 10/ten/tenth/zehn/dix/diez/عشر/عشرة 11/eleven/elf/onze \
        12/twelve/twelfth/dozen/zwölf/douze/doce 13/thirteen/dreizehn 14/fourteen/vierzehn 15/fifteen/fünfzehn/fifteenth/quinze/quince \
        16/sixteen/sechzehn/seize 17/seventeen/siebzehn 18/eighteen/achtzehn 19/nineteen/neunzehn \
        20/twenty/twentieth/zwanzig/vingt/veinte/عشرين \
        30/thirty/thirtieth/dreißig/trente/treinta/ثلاثين/ثلاثون 40/forty/vierzig/quarante/cuarenta/أربعين \
        50/fifty/fünfzig/cinquante/cincuenta/خمسين 60/sixty/sechzig/soixante/sesenta/ستين/ستون 70/seventy/siebzig 80/eighty/achtzig \
        90/ninety/neunzig/noventa/تسعين يومين شهرين سنتين",
    ),
    (
        Sense::Scale,
        "10/十/拾 100/hundred/hundert/einhundert/cien/ciento/百/佰/مائة/مئة 1000/thousand/tausend/eintausend/k/mille/mil/千/仟/ألف/آلاف 10000/万/萬 \
        1000000/million/millions/millionen/mio/millones/مليون 100000000/亿/億 1000000000/billion/bn",
    ),
    (
        Sense::Sign,
        "$/usd/dollar/dollars/دولار €/eur/euro/euros £/gbp/pound/pounds ¥/￥ jpy/yen cny/rmb ₹/inr/rs chf cad aud nzd \
        sgd hkd sek nok dkk pln zar brl mxn aed/درهم sar/ريال %/％/٪/percent/prozent ‰ −/- + ± < > ≤ ≥",
    ),
    (
        Sense::Unit,
        "seconds/sec/s/sekunden ms/millisecond minute/min/minuten hour/hourly/h/hr/stunde/stunden/heure/hora/时/ساعة/ساعات \
        day/daily/tag/tage/tagen/täglich/jour/día/日/天/يوم/يوما/أيام werktage/werktagen fortnight quarter/quarterly \
        week/weekly/woche/wochen/wöchentlich/semaine/semana/周/أسبوع/أسابيع am pm cent/pence 元 \
        month/monthly/monat/monate/monaten/monats/monatlich/mois/mes/meses/月/شهر/شهرا/أشهر \
        year/yearly/annually/annum/jahr/jahre/jahren/jahres/jährlich/ans/année/año/年/سنة/سنوات \
        ng μg/µg/mcg/microgram mg/milligram g/gram kg/kilogram tonne ton lb oz/ounce μl/µl ml l/litre/liter gallon iu \
        mmol mol nm μm/µm mm cm m/metre/meter km/kilometre/kilometer inch/inches ft/foot/feet yard mile m²/m2 m³/m3 \
        acre hectare mph °/degree °c °f hz khz mhz ghz bit byte x/times/倍 share bps",
    ),
    (Sense::Bound, "least/minimum/mindestens/wenigstens most/maximum/höchstens"),
    (Sense::Symbol, "kb mb gb tb kib mib gib kbps mbps gbps kw mw gw kwh mwh gwh mv kv"),
    (
        Sense::Qualifier,
        "business/working/ouvrés/ouvrables/hábiles/عمل calendar/naturales consecutive full square cubic 个 工 作 自 然 小 美 欧",
    ),
    (Sense::Each, "1/a/an/per/each/every/ein/eine/einem/einen/einer/eines/pro/un/une/par/por/每"),
    (
        Sense::Month,
        "january/jan/januar/janvier/enero/يناير february/feb/februar/février/febrero/فبراير march/mar/märz/mars/marzo/مارس \
        april/apr/avril/abril/أبريل mai/mayo/مايو june/jun/juni/juin/junio/يونيو july/jul/juli/juillet/julio/يوليو \
        august/aug/août/agosto/أغسطس september/sep/sept/septembre/septiembre/سبتمبر \
        october/oct/oktober/octobre/octubre/أكتوبر november/nov/novembre/noviembre/نوفمبر \
        december/dec/dezember/décembre/diciembre/ديسمبر monday tuesday wednesday thursday friday saturday sunday",
    ),
    (Sense::Link, ", . – and or to through und oder bis et 、"),
    (Sense::Of, "of vom v du de"),
    (
        Sense::Designator,
        "# § ^ © copyright version release revision edition page pages p pp line lines step note footnote figure fig table listing \
        example requirement rule form id nr number issue commit port level phase tier act regulation directive council \
        gesetz gesetzes verordnung richtlinie rates kommission loi 第 图 表 例",
    ),
    (
        Sense::Negation,
        "not no never cannot without neither none nothing nobody non nicht kein keine keinen keinem keiner keines nie \
        niemals ohne weder pas jamais aucun aucune sans nunca sin ningún ninguna 不 未 无 非 没 勿 無 沒 لا لم لن ليس ليست غير \
        دون بدون عدم",
    ),
    (Sense::Exception, "unless except sauf"),
    (Sense::Echo, "nor ni"),
    (Sense::Denial, "absent lack lacks fail fails refrain avoid unable excluding excludes free only"),
    (Sense::Hedge, "just later earlier more less fewer limited limitation matter yet"),
    (
        Sense::Obligation,
        "must/shall/obliged/obligated/undertakes/muss/müssen/verpflichtet/doit/doivent/devra/devront/debe/deben/deberá/\
        deberán/应/應/须/須/必/يجب/يلتزم/تلتزم/يتعين should/ought/soll/sollen/ينبغي may/entitled/darf/dürfen/يجوز/يحق",
    ),
    (Sense::Effort, "efforts/endeavours/endeavors"),
    (Sense::Party, "i we you he she it they party user users er sie es wir"),
    (
        Sense::Modal,
        "must/will/required/mandatory should/recommended prohibited/forbidden/verboten/untersagt \
        intends/intend/endeavour/endeavor/aims/tries/expects \
        may/can/might/permitted/optional/berechtigt/kann/können/peut/peuvent/pourra/pourront/puede/pueden/podrá/podrán/可/يمكن",
    ),
    (
        Sense::Paraphrase,
        "must/need/needs/has/have/agree/agrees/requires/responsible/ll may/could/right/allowed/able/option/often/sometimes \
        prohibited/prohibits",
    ),
    (Sense::Auxiliary, "does that which there been were longer"),
    (
        Sense::Idiom,
        "三方 十分 万一 非常 未来 无论 无关 不同 不过 不仅 不断 相应 对应 响应 供应 适应 应用 可能 许可 认可 可见 可变 必要 萬一",
    ),
];

/// German writes a number as one word, which ends in one of these.
const NUMBER_ENDINGS: &str = "zehn zwanzig dreißig vierzig fünfzig sechzig siebzig achtzig neunzig hundert tausend";
/// Arabic writes "and", "so" and "the" as part of the next word.
const PROCLITICS: [&str; 3] = ["و", "ف", "ال"];

/// A sense, and a value that is the same for synonyms. A number's is in millionths.
type Meaning = (Sense, u64);

/// Each word's place in a list of senses and values.
static MEANINGS: LazyLock<(FxHashMap<u64, usize>, Vec<Meaning>)> = LazyLock::new(|| {
    let (mut places, mut meanings) = (FxHashMap::default(), Vec::new());
    for (sense, groups) in WORDS {
        for group in groups.split(' ') {
            let head = group.split('/').next().unwrap_or(group);
            let number = millionths(head);
            for word in group.split('/').skip(usize::from(number.is_some())) {
                places.entry(word_key(word)).or_insert(meanings.len());
                if sense == Sense::Unit && word.len() > 1 && !word.ends_with('s') {
                    places.entry(word_key(&format!("{word}s"))).or_insert(meanings.len());
                }
            }
            meanings.push((sense, number.unwrap_or_else(|| word_key(head))));
        }
    }
    (places, meanings)
});

pub(super) fn listed(key: u64) -> Option<Meaning> {
    let (places, meanings) = &*MEANINGS;
    places.get(&key).map(|&place| meanings[place])
}

pub(super) fn meaning(word: &str) -> Meaning {
    match keyed_meaning(word.as_bytes(), word_key(word)) {
        (Sense::Plain, key) if word.as_bytes().first().is_some_and(|first| matches!(first, 0xd8 | 0xd9)) => PROCLITICS
            .iter()
            .find_map(|start| listed(word_key(word.strip_prefix(start)?)))
            .unwrap_or((Sense::Plain, key)),
        found => found,
    }
}

/// For a word whose key is known, and which is not Arabic.
pub(super) fn keyed_meaning(word: &[u8], key: u64) -> Meaning {
    match (listed(key), word) {
        (Some((Sense::Symbol, _)), _) => (Sense::Unit, hash(word)),
        (Some(found), _) => found,
        // "n't", with either apostrophe.
        (_, [.., b'n' | b'N', b'\'', b't' | b'T'] | [.., b'n' | b'N', 0xe2, 0x80, 0x99, b't' | b'T']) => {
            (Sense::Negation, key)
        }
        (_, [.., b'h', b'n'] | [.., b'i', b'g'] | [.., b'e', b'r', b't'] | [.., b's', b'e', b'n', b'd'])
            if NUMBER_ENDINGS.split(' ').any(|ending| word.ends_with(ending.as_bytes())) =>
        {
            (Sense::Number, key)
        }
        _ => (Sense::Plain, key),
    }
}

/// Words that only look like the negation of another.
const FALSE_NEGATIONS: &str =
    "improve incorporat infamous inflamm inform insure intend invalua discount discover discharg disclos";
/// With the shortest stem that each negates: "unfit" is a negation, "input" and "display" are not.
const NEGATING_PREFIXES: [(&str, usize); 7] =
    [("un", 3), ("non", 3), ("in", 5), ("im", 5), ("il", 5), ("ir", 5), ("dis", 5)];

/// "lawful" for "unlawful".
pub(super) fn negated_stem(word: &[u8]) -> Option<&[u8]> {
    if word.len() < "unfit".len() || !matches!(word[0] | 0x20, b'u' | b'n' | b'i' | b'd') {
        return None;
    }
    let after = |start: &str| {
        word.split_at_checked(start.len()).filter(|(head, _)| head.eq_ignore_ascii_case(start.as_bytes()))
    };
    let stem =
        NEGATING_PREFIXES.iter().find_map(|&(prefix, least)| after(prefix).filter(|(_, stem)| stem.len() >= least))?.1;
    FALSE_NEGATIONS.split(' ').all(|start| after(start).is_none()).then_some(stem)
}
