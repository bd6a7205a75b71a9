//! Times as Word writes them, such as `2026-01-31T09:30:00Z`, and as seconds from the start of the year 1.

const DAY: i64 = 86_400;
const FIRST_YEAR: i64 = 1;
const LAST_YEAR: i64 = 9999;

/// None unless it is a valid time in UTC. A fraction of a second is dropped.
pub(super) fn seconds(date: &str) -> Option<i64> {
    let (whole, rest) = date.split_at_checked(19)?;
    let fraction = rest.strip_suffix('Z')?;
    let digits = if fraction.is_empty() { fraction } else { fraction.strip_prefix('.')? };
    let number = |at: usize, len| whole.get(at..at + len)?.parse::<u16>().ok().map(i64::from);
    let (year, month) = (number(0, 4)?, number(5, 2)?);
    let days = days_before(year) + (1..month).map(|earlier| days_in(year, earlier)).sum::<i64>() + number(8, 2)? - 1;
    let time = days * DAY + number(11, 2)? * 3600 + number(14, 2)? * 60 + number(17, 2)?;
    (written(time).starts_with(whole) && digits.bytes().all(|byte| byte.is_ascii_digit())).then_some(time)
}

pub(super) fn written(time: i64) -> String {
    let time = time.clamp(days_before(FIRST_YEAR) * DAY, days_before(LAST_YEAR + 1) * DAY - 1);
    let (mut year, mut month) = (time / DAY / 366 + FIRST_YEAR, 1);
    let mut day = time / DAY - days_before(year) + 1;
    while day > days_in(year, month) {
        day -= days_in(year, month);
        (year, month) = (year + month / 12, month % 12 + 1);
    }
    format!("{year:04}-{month:02}-{day:02}T{:02}:{:02}:{:02}Z", time / 3600 % 24, time / 60 % 60, time % 60)
}

const fn days_before(year: i64) -> i64 {
    let years = year - FIRST_YEAR;
    365 * years + years / 4 - years / 100 + years / 400
}

const fn days_in(year: i64, month: i64) -> i64 {
    match month {
        2 => days_before(year + 1) - days_before(year) - (365 - 28),
        4 | 6 | 9 | 11 => 30,
        _ => 31,
    }
}

/// Bare wasm has no clock, so its host always gives the date.
pub(super) fn now() -> i64 {
    let has_clock = !cfg!(all(target_arch = "wasm32", target_os = "unknown"));
    let elapsed = has_clock.then(|| std::time::UNIX_EPOCH.elapsed().ok()).flatten();
    days_before(1970) * DAY + elapsed.map_or(0, |elapsed| elapsed.as_secs() as i64)
}
