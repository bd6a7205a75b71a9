//! Writing a list's counter in each `w:numFmt`.

/// Letters and Roman numerals grow with the value itself, so past the last classical numeral they give way to digits.
const MAX_TALLY: u32 = 3999;
/// The padding of a custom format. Word's own widest is five.
const MAX_WIDTH: usize = 10;

const HAN_DIGITS: &str = "〇一二三四五六七八九";
const STEMS: &str = "甲乙丙丁戊己庚辛壬癸";
const BRANCHES: &str = "子丑寅卯辰巳午未申酉戌亥";

/// `custom` is the `w:format` of a custom format, such as "001, 002, 003, ...". Spelled-out numbers are English.
/// A format that is not known, or that has no way to write the value, gives decimal digits.
pub fn format_number(value: u32, format: &str, custom: Option<&str>) -> String {
    let written = match format {
        "none" | "bullet" => Some(String::new()),
        "custom" => custom.and_then(|sample| by_sample(value, sample)),
        "decimalZero" => Some(padded(value, 2)),
        "hex" => Some(format!("{value:X}")),
        "numberInDash" => Some(format!("- {value} -")),
        "ordinal" => Some(format!("{value}{}", ordinal_suffix(value))),
        "cardinalText" => english(value).map(capitalised),
        "ordinalText" => english(value).map(english_ordinal).map(capitalised),
        "lowerRoman" => roman(value),
        "upperRoman" => roman(value).map(capitals),
        "hebrew1" => hebrew(value),
        "hebrew2" => hebrew_letters(value),
        "koreanLegal" => native_korean(value),
        "ideographZodiacTraditional" => sexagenary(value),
        _ => by_symbols(value, format),
    };
    written.unwrap_or_else(|| value.to_string())
}

/// How a format uses its symbols.
#[derive(Clone, Copy)]
enum System {
    Digits,
    Repeated,
    Cyclic,
    /// Until they run out.
    Once,
    Myriads(Style),
}

const AIUEO: &str = "アイウエオカキクケコサシスセソタチツテトナニヌネノハヒフヘホマミムメモヤユヨラリルレロワヲン";
const IROHA: &str = "イロハニホヘトチリヌルヲワカヨタレソツネナラムウヰノオクヤマケフコエテアサキユメミシヱヒモセスン";

const BY_SYMBOLS: &[(&str, System, &str)] = &[
    ("decimalFullWidth", System::Digits, "０１２３４５６７８９"),
    ("decimalFullWidth2", System::Digits, "０１２３４５６７８９"),
    ("hindiNumbers", System::Digits, "०१२३४५६७८९"),
    ("thaiNumbers", System::Digits, "๐๑๒๓๔๕๖๗๘๙"),
    ("taiwaneseDigital", System::Digits, "○一二三四五六七八九"),
    ("koreanDigital2", System::Digits, "零一二三四五六七八九"),
    ("ideographDigital", System::Digits, HAN_DIGITS),
    ("japaneseDigitalTenThousand", System::Digits, HAN_DIGITS),
    ("koreanDigital", System::Digits, "영일이삼사오육칠팔구"),
    ("lowerLetter", System::Repeated, "abcdefghijklmnopqrstuvwxyz"),
    ("upperLetter", System::Repeated, "ABCDEFGHIJKLMNOPQRSTUVWXYZ"),
    ("russianLower", System::Repeated, "абвгдежзиклмнопрстуфхцчшщыэюя"),
    ("russianUpper", System::Repeated, "АБВГДЕЖЗИКЛМНОПРСТУФХЦЧШЩЫЭЮЯ"),
    ("chicago", System::Repeated, "*†‡§"),
    ("arabicAlpha", System::Repeated, "أبتثجحخدذرزسشصضطظعغفقكلمنهوي"),
    ("arabicAbjad", System::Repeated, "أبجدهوزحطيكلمنسعفصقرشتثخذضظغ"),
    ("thaiLetters", System::Repeated, "กขคงจฉชซฌญฎฏฐฑฒณดตถทธนบปผฝพฟภมยรลวศษสหฬอฮ"),
    ("aiueo", System::Cyclic, "ｱｲｳｴｵｶｷｸｹｺｻｼｽｾｿﾀﾁﾂﾃﾄﾅﾆﾇﾈﾉﾊﾋﾌﾍﾎﾏﾐﾑﾒﾓﾔﾕﾖﾗﾘﾙﾚﾛﾜｦﾝ"),
    ("iroha", System::Cyclic, "ｲﾛﾊﾆﾎﾍﾄﾁﾘﾇﾙｦﾜｶﾖﾀﾚｿﾂﾈﾅﾗﾑｳヰﾉｵｸﾔﾏｹﾌｺｴﾃｱｻｷﾕﾒﾐｼヱﾋﾓｾｽﾝ"),
    ("ganada", System::Cyclic, "가나다라마바사아자차카타파하"),
    ("chosung", System::Cyclic, "ㄱㄴㄷㄹㅁㅂㅅㅇㅈㅊㅋㅌㅍㅎ"),
    ("aiueoFullWidth", System::Cyclic, AIUEO),
    ("irohaFullWidth", System::Cyclic, IROHA),
    ("ideographTraditional", System::Once, STEMS),
    ("ideographZodiac", System::Once, BRANCHES),
    ("decimalEnclosedCircle", System::Once, "①②③④⑤⑥⑦⑧⑨⑩⑪⑫⑬⑭⑮⑯⑰⑱⑲⑳"),
    ("decimalEnclosedCircleChinese", System::Once, "①②③④⑤⑥⑦⑧⑨⑩"),
    ("decimalEnclosedParen", System::Once, "⑴⑵⑶⑷⑸⑹⑺⑻⑼⑽⑾⑿⒀⒁⒂⒃⒄⒅⒆⒇"),
    ("decimalEnclosedFullstop", System::Once, "⒈⒉⒊⒋⒌⒍⒎⒏⒐⒑⒒⒓⒔⒕⒖⒗⒘⒙⒚⒛"),
    ("ideographEnclosedCircle", System::Once, "㈠㈡㈢㈣㈤㈥㈦㈧㈨㈩"),
    ("chineseCounting", System::Myriads(Style::Chinese), "零一二三四五六七八九十百千万"),
    ("chineseCountingThousand", System::Myriads(Style::Chinese), "零一二三四五六七八九十百千万"),
    ("taiwaneseCounting", System::Myriads(Style::Chinese), "零一二三四五六七八九十百千萬"),
    ("taiwaneseCountingThousand", System::Myriads(Style::Chinese), "零一二三四五六七八九十百千萬"),
    ("chineseLegalSimplified", System::Myriads(Style::ChineseLegal), "零壹贰叁肆伍陆柒捌玖拾佰仟萬"),
    ("ideographLegalTraditional", System::Myriads(Style::ChineseLegal), "零壹貳參肆伍陸柒捌玖拾佰仟萬"),
    ("japaneseCounting", System::Myriads(Style::Terse), "〇一二三四五六七八九十百千万"),
    ("japaneseLegal", System::Myriads(Style::JapaneseLegal), "〇壱弐参四伍六七八九拾百阡萬"),
    ("koreanCounting", System::Myriads(Style::Terse), "영일이삼사오육칠팔구십백천만"),
];

fn by_symbols(value: u32, format: &str) -> Option<String> {
    let &(_, system, symbols) = BY_SYMBOLS.iter().find(|entry| entry.0 == format)?;
    match system {
        System::Digits => {
            let mut written = String::new();
            for digit in value.to_string().bytes() {
                written.push(nth(symbols, u32::from(digit - b'0'))?);
            }
            Some(written)
        }
        _ if value == 0 => None,
        System::Repeated => repeated(value, symbols),
        System::Cyclic => cyclic(value - 1, symbols),
        System::Once => nth(symbols, value - 1).map(String::from),
        System::Myriads(style) => myriads(value, symbols, style),
    }
}

/// A custom format is known by how it writes one.
fn by_sample(value: u32, sample: &str) -> Option<String> {
    let one = sample.split(',').next()?;
    match one {
        "α" => greek(value),
        "Α" => greek(value).map(capitals),
        _ if one.len() <= MAX_WIDTH && one.trim_start_matches('0') == "1" => Some(padded(value, one.len())),
        _ => None,
    }
}

fn nth(symbols: &str, index: u32) -> Option<char> {
    symbols.chars().nth(index as usize)
}

fn word(words: &'static str, index: u32) -> &'static str {
    words.split(' ').nth(index as usize).unwrap_or_default()
}

fn padded(value: u32, width: usize) -> String {
    format!("{value:0width$}")
}

/// In the Latin and Greek letters used here, a capital is always 32 code points before its small letter.
fn capitals(letters: String) -> String {
    letters.chars().filter_map(|letter| char::from_u32(u32::from(letter) - 32)).collect()
}

fn capitalised(mut words: String) -> String {
    words[..1].make_ascii_uppercase();
    words
}

fn cyclic(index: u32, symbols: &str) -> Option<String> {
    nth(symbols, index % symbols.chars().count() as u32).map(String::from)
}

/// After z come aa and bb.
fn repeated(value: u32, symbols: &str) -> Option<String> {
    let times = value.div_ceil(symbols.chars().count() as u32);
    cyclic(value - 1, symbols).filter(|_| value <= MAX_TALLY).map(|symbol| symbol.repeat(times as usize))
}

/// Joins one word for each decimal digit, from lists for the units, tens and so on. None if the lists run out.
fn by_place(value: u32, places: &[&'static str]) -> Option<String> {
    let (mut written, mut rest) = (String::new(), value);
    for words in places {
        if let Some(index) = (rest % 10).checked_sub(1) {
            written.insert_str(0, words.split(' ').nth(index as usize)?);
        }
        rest /= 10;
    }
    (value > 0 && rest == 0).then_some(written)
}

fn roman(value: u32) -> Option<String> {
    let (units, tens) = ("i ii iii iv v vi vii viii ix", "x xx xxx xl l lx lxx lxxx xc");
    by_place(value, &[units, tens, "c cc ccc cd d dc dcc dccc cm", "m mm mmm"])
}

fn greek(value: u32) -> Option<String> {
    // 90 and 900 take letters that have left the alphabet, and fonts differ on which.
    by_place(value, &["α β γ δ ε στ ζ η θ", "ι κ λ μ ν ξ ο π", "ρ σ τ υ φ χ ψ ω"])
}

fn hebrew(value: u32) -> Option<String> {
    let (units, tens, hundreds) = ("א ב ג ד ה ו ז ח ט", "י כ ל מ נ ס ע פ צ", "ק ר ש ת תק תר תש תת תתק");
    // By custom 15 and 16 are 9 + 6 and 9 + 7.
    if let 15 | 16 = value % 100 {
        return Some(by_place(value - value % 100 + 9, &[units, tens, hundreds])? + word(units, value % 100 - 10));
    }
    by_place(value, &[units, tens, hundreds])
}

/// Each time that the alphabet runs out, its last letter is put in front.
fn hebrew_letters(value: u32) -> Option<String> {
    let letter = cyclic(value.checked_sub(1)?, "אבגדהוזחטיכלמנסעפצקרשת").filter(|_| value <= MAX_TALLY)?;
    Some("ת".repeat((value as usize - 1) / 22) + &letter)
}

fn sexagenary(value: u32) -> Option<String> {
    let index = value.checked_sub(1)?;
    Some(cyclic(index, STEMS)? + &cyclic(index, BRANCHES)?)
}

fn native_korean(value: u32) -> Option<String> {
    by_place(value, &["하나 둘 셋 넷 다섯 여섯 일곱 여덟 아홉", "열 스물 서른 마흔 쉰 예순 일흔 여든 아흔"])
}

#[derive(Clone, Copy, PartialEq)]
enum Style {
    /// A zero marks skipped places, and a leading "one ten" is just "ten".
    Chinese,
    /// The same, with every one written.
    ChineseLegal,
    /// No zeros, and no one before ten, hundred or thousand.
    Terse,
    /// No zeros, with every one written.
    JapaneseLegal,
}

/// `symbols` are the ten digits, then 10, 100, 1,000 and 10,000.
fn myriads(value: u32, symbols: &str, style: Style) -> Option<String> {
    const MYRIAD: u32 = 4;
    if value >= 10_u32.pow(2 * MYRIAD) {
        return None;
    }
    let (mut written, mut has_gap) = (String::new(), false);
    for place in (0..=value.ilog10()).rev() {
        let (digit, unit) = (value / 10_u32.pow(place) % 10, place % MYRIAD);
        if digit > 0 {
            if has_gap && matches!(style, Style::Chinese | Style::ChineseLegal) {
                written.push(nth(symbols, 0)?);
            }
            let one_is_implied = match style {
                Style::Chinese => unit == 1 && written.is_empty(),
                Style::Terse => unit > 0,
                Style::ChineseLegal | Style::JapaneseLegal => false,
            };
            if digit > 1 || !one_is_implied {
                written.push(nth(symbols, digit)?);
            }
            if unit > 0 {
                written.push(nth(symbols, 9 + unit)?);
            }
        }
        has_gap = digit == 0;
        if place == MYRIAD {
            written.push(nth(symbols, 9 + MYRIAD)?);
            has_gap = false;
        }
    }
    Some(written)
}

fn ordinal_suffix(value: u32) -> &'static str {
    match (value % 100, value % 10) {
        (11..=13, _) | (_, 0 | 4..) => "th",
        (_, last) => word("st nd rd", last - 1),
    }
}

fn english(value: u32) -> Option<String> {
    const SMALL: &str = "zero one two three four five six seven eight nine ten \
        eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen nineteen";
    const TENS: &str = "twenty thirty forty fifty sixty seventy eighty ninety";
    let (head, joint, rest) = match value {
        0..20 => return Some(word(SMALL, value).into()),
        20..100 => (word(TENS, value / 10 - 2).into(), "-", value % 10),
        100..1000 => (english(value / 100)? + " hundred", " ", value % 100),
        1000..1_000_000 => (english(value / 1000)? + " thousand", " ", value % 1000),
        _ => return None,
    };
    Some(if rest == 0 { head } else { head + joint + &english(rest)? })
}

fn english_ordinal(cardinal: String) -> String {
    const ENDINGS: [(&str, &str); 8] = [
        ("one", "first"),
        ("two", "second"),
        ("three", "third"),
        ("five", "fifth"),
        ("eight", "eighth"),
        ("nine", "ninth"),
        ("twelve", "twelfth"),
        ("y", "ieth"),
    ];
    let irregular = ENDINGS.iter().find_map(|(from, to)| Some(cardinal.strip_suffix(from)?.to_owned() + to));
    irregular.unwrap_or_else(|| cardinal + "th")
}

#[cfg(test)]
mod tests {
    use super::format_number;

    /// Each format, and pairs of a value and how it is written.
    const EXPECTED: &[(&str, &str)] = &[
        ("decimal", "0=0;12=12"),
        ("somethingNew", "7=7"),
        ("none", "3="),
        ("decimalZero", "0=00;9=09;10=10;100=100"),
        ("lowerLetter", "0=0;1=a;26=z;27=aa;28=bb;53=aaa;4000=4000"),
        ("upperLetter", "2=B;52=ZZ"),
        ("lowerRoman", "0=0;4=iv;9=ix;14=xiv;40=xl"),
        ("upperRoman", "99=XCIX;1994=MCMXCIV;3999=MMMCMXCIX;4000=4000;10001=10001"),
        ("ordinal", "1=1st;2=2nd;3=3rd;4=4th;11=11th;13=13th;20=20th;22=22nd;101=101st;112=112th"),
        ("cardinalText", "0=Zero;13=Thirteen;40=Forty;121=One hundred twenty-one;2100=Two thousand one hundred"),
        ("ordinalText", "1=First;8=Eighth;12=Twelfth;18=Eighteenth;20=Twentieth;59=Fifty-ninth;100=One hundredth"),
        ("hex", "10=A;255=FF"),
        ("chicago", "1=*;4=§;6=††"),
        ("numberInDash", "5=- 5 -"),
        ("decimalFullWidth", "10=１０"),
        ("hindiNumbers", "25=२५"),
        ("thaiNumbers", "19=๑๙"),
        ("thaiLetters", "3=ค;42=กก"),
        ("decimalEnclosedCircle", "1=①;20=⑳;21=21"),
        ("decimalEnclosedParen", "20=⒇"),
        ("decimalEnclosedFullstop", "20=⒛"),
        ("ideographEnclosedCircle", "10=㈩;11=11"),
        ("russianLower", "9=и;10=к;29=я;30=аа"),
        ("russianUpper", "1=А;29=Я"),
        ("hebrew1", "11=יא;15=טו;16=טז;17=יז;115=קטו;500=תק"),
        ("hebrew2", "11=כ;22=ת;23=תא"),
        ("arabicAlpha", "3=ت;28=ي"),
        ("arabicAbjad", "3=ج;28=غ"),
        ("ideographDigital", "105=一〇五"),
        ("ideographTraditional", "10=癸;11=11"),
        ("ideographZodiacTraditional", "11=甲戌;61=甲子"),
        ("chineseCounting", "10=十;11=十一;20=二十;101=一百零一;110=一百一十;1001=一千零一;1010=一千零一十"),
        ("chineseCountingThousand", "10001=一万零一;101000=十万一千;100100=十万零一百"),
        ("chineseLegalSimplified", "10=壹拾;203=贰佰零叁"),
        ("japaneseCounting", "11=十一;101=百一;1110=千百十;10000=一万"),
        ("japaneseLegal", "12=壱拾弐"),
        ("aiueoFullWidth", "46=ン;47=ア"),
        ("aiueo", "46=ﾝ;47=ｱ"),
        ("irohaFullWidth", "2=ロ;48=ン"),
        ("iroha", "2=ﾛ;48=ﾝ"),
        ("koreanCounting", "21=이십일;100=백"),
        ("koreanLegal", "1=하나;25=스물다섯"),
        ("ganada", "14=하;15=가"),
    ];

    #[test]
    fn writes_each_format() {
        for (format, pairs) in EXPECTED {
            for (value, written) in pairs.split(';').map(|pair| pair.split_once('=').unwrap()) {
                assert_eq!(format_number(value.parse().unwrap(), format, None), written, "{format}");
            }
        }
    }

    #[test]
    fn follows_the_sample_of_a_custom_format() {
        let custom = |value, sample| format_number(value, "custom", Some(sample));
        assert_eq!(custom(7, "001, 002, 003, ..."), "007");
        assert_eq!(custom(1234, "001, 002, 003, ..."), "1234");
        assert_eq!(custom(6, "α, β, γ, ..."), "στ");
        assert_eq!(custom(24, "Α, Β, Γ, ..."), "ΚΔ");
        assert_eq!([custom(0, "α"), custom(7, ""), custom(7, "000000000000001")], ["0", "7", "7"]);
        assert_eq!(format_number(7, "custom", None), "7");
    }

    #[test]
    fn stays_short_whatever_the_value() {
        for (format, _) in EXPECTED {
            for value in [0, 3999, 999_999, 99_999_999, 100_000_000, u32::MAX] {
                assert!(format_number(value, format, None).chars().count() <= 1000, "{format} {value}");
            }
        }
    }
}
