//! The numbers that are hardest on trial division, and on loops over divisors.

use std::cell::Cell;
use std::thread::LocalKey;

/// As witnesses these settle primality below 2⁶⁴. No highly composite number there has a greater factor.
const PRIMES: [u64; 15] = [2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37, 41, 43, 47];

/// A list asks the same question for each of its values, so the last answer is kept with its limit.
type Memo = LocalKey<Cell<(u64, u64)>>;

fn remembered(memo: &'static Memo, most: i128, find: fn(u64) -> u64) -> i128 {
    let most = most.clamp(2, u64::MAX.into()) as u64;
    if memo.get().0 != most {
        memo.set((most, find(most)));
    }
    memo.get().1.into()
}

pub fn greatest_prime(most: i128) -> i128 {
    thread_local!(static MEMO: Cell<(u64, u64)> = Cell::default());
    remembered(&MEMO, most, |most| (2..=most).rev().find(|&number| is_prime(number)).unwrap_or(2))
}

/// Miller and Rabin's test.
fn is_prime(number: u64) -> bool {
    if PRIMES.iter().any(|&prime| number.is_multiple_of(prime)) {
        return PRIMES.contains(&number);
    }
    let times = |a: u64, b: u64| (u128::from(a) * u128::from(b) % u128::from(number)) as u64;
    let power = |base: u64, exponent: u64| {
        let bits = (0..u64::BITS).rev().map(|bit| exponent >> bit & 1 == 1);
        bits.fold(1, |result, is_set| times(times(result, result), if is_set { base } else { 1 }))
    };
    let twos = (number - 1).trailing_zeros();
    PRIMES.iter().all(|&witness| {
        let first = power(witness, (number - 1) >> twos);
        let mut squares = std::iter::successors(Some(first), |&value| Some(times(value, value)));
        first == 1 || squares.by_ref().take(twos as usize).any(|value| value == number - 1)
    })
}

/// The least number up to `most` that has the most divisors.
pub fn most_divisible(most: i128) -> i128 {
    thread_local!(static MEMO: Cell<(u64, u64)> = Cell::default());
    remembered(&MEMO, most, |most| best_product(&PRIMES, u64::BITS, most).1)
}

/// The number of divisors, and the product. In the best product no prime has a greater exponent than
/// the one before it.
fn best_product(primes: &[u64], greatest_exponent: u32, most: u64) -> (u64, u64) {
    let mut best = (1, 1);
    let Some((&prime, others)) = primes.split_first() else { return best };
    for exponent in 1..=greatest_exponent {
        let Some(power) = prime.checked_pow(exponent).filter(|&power| power <= most) else { break };
        let (divisors, rest) = best_product(others, exponent, most / power);
        let candidate = (divisors * u64::from(exponent + 1), rest * power);
        if candidate.0 > best.0 || candidate.0 == best.0 && candidate.1 < best.1 {
            best = candidate;
        }
    }
    best
}

#[test]
fn both_agree_with_a_brute_force() {
    let divisors = |number: i128| (1..=number).filter(|divisor| number % divisor == 0).count();
    for most in [2, 3, 49, 121, 561, 1000, 2047] {
        assert_eq!(Some(greatest_prime(most)), (2..=most).rfind(|&it| divisors(it) == 2));
        assert_eq!(Some(most_divisible(most)), (1..=most).rev().max_by_key(|&it| divisors(it)));
    }
    assert_eq!(greatest_prime(10i128.pow(12)), 999_999_999_989);
}
