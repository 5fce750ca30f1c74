//! Choosing an instruction set at run time.

use clap::ValueEnum;
use fearless_simd::{Level, u16x32};

pub use fearless_simd::Fallback as Portable;

/// The instructions that play the fights. The choice changes the speed and never the result.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, ValueEnum)]
#[non_exhaustive]
pub enum Simd {
    /// The widest that this processor has
    #[default]
    Auto,
    /// Plain Rust, for any processor
    Portable,
    /// x86 with SSE4.2
    #[value(alias = "sse4.2", alias = "sse4")]
    Sse,
    /// x86 with AVX2
    Avx2,
    /// x86 with AVX-512, from Ice Lake and Zen 4 on
    #[value(alias = "avx-512")]
    Avx512,
    /// 64-bit Arm
    Neon,
}

/// Work that is compiled once for each instruction set.
pub trait Job {
    type Output;
    fn run<S: Isa>(self, isa: S) -> Self::Output;
}

impl Simd {
    /// The instruction sets that this processor has, narrowest first.
    pub fn available() -> Vec<Simd> {
        let level = Level::new();
        let sets = [
            (Simd::Portable, true),
            #[cfg(target_arch = "x86_64")]
            (Simd::Sse, level.as_sse4_2().is_some()),
            #[cfg(target_arch = "x86_64")]
            (Simd::Avx2, level.as_avx2().is_some()),
            #[cfg(target_arch = "x86_64")]
            (Simd::Avx512, level.as_avx512().is_some()),
            #[cfg(target_arch = "aarch64")]
            (Simd::Neon, level.as_neon().is_some()),
        ];
        sets.into_iter().filter_map(|(set, present)| present.then_some(set)).collect()
    }

    /// Runs the job on this instruction set, or portably if the processor lacks it.
    pub(crate) fn run<J: Job>(self, job: J) -> J::Output {
        let level = Level::new();
        macro_rules! try_on {
            ($set:ident, $token:ident) => {
                if let (Simd::Auto | Simd::$set, Some(isa)) = (self, level.$token()) {
                    return isa.apart(
                        #[inline(always)]
                        || job.run(isa),
                    );
                }
            };
        }
        #[cfg(target_arch = "x86_64")]
        {
            try_on!(Avx512, as_avx512);
            try_on!(Avx2, as_avx2);
            try_on!(Sse, as_sse4_2);
        }
        #[cfg(target_arch = "aarch64")]
        try_on!(Neon, as_neon);
        job.run(Portable::new())
    }
}

impl std::fmt::Display for Simd {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        self.to_possible_value().map_or(Ok(()), |value| f.write_str(value.get_name()))
    }
}

/// Proof that an instruction set is present, with the little that `fearless_simd` leaves to us.
pub trait Isa: fearless_simd::Simd {
    /// Whether one shuffle reaches across all 64 bytes of a vector.
    const WIDE_SHUFFLE: bool = false;

    /// The high half of each product.
    #[inline(always)]
    fn mul_high(self, a: u16x32<Self>, b: u16x32<Self>) -> u16x32<Self> {
        let (low, high) = self.widening_mul_u16x32(a, b);
        self.narrow_u32x16(low >> 16, high >> 16)
    }

    /// Runs one operation on lanes.
    #[inline(always)]
    fn lanewise<R>(operation: impl FnOnce() -> R) -> R {
        operation()
    }

    /// Runs `work` in a function of its own, which keeps rare or bulky code out of the hot loop.
    #[inline(never)]
    fn apart<R>(self, work: impl FnOnce() -> R) -> R {
        self.vectorize(work)
    }
}

impl Isa for Portable {
    // Inlined, each operation would be 32 scalar ones, and the kernel would take minutes to compile.
    #[inline(never)]
    fn lanewise<R>(operation: impl FnOnce() -> R) -> R {
        operation()
    }
}

#[cfg(target_arch = "aarch64")]
impl Isa for fearless_simd::Neon {}

#[cfg(target_arch = "x86_64")]
mod x86 {
    use std::arch::x86_64::*;

    use fearless_simd::{Avx2, Avx512, Sse4_2, kernel, prelude::*, u16x8, u16x16, u16x32};

    use super::Isa;

    kernel!(
        #[inline(always)]
        fn mul_high_8(isa: Sse4_2, a: u16x8<Sse4_2>, b: u16x8<Sse4_2>) -> u16x8<Sse4_2> {
            _mm_mulhi_epu16(a.into(), b.into()).simd_into(isa)
        }
    );
    kernel!(
        #[inline(always)]
        fn mul_high_16(isa: Avx2, a: u16x16<Avx2>, b: u16x16<Avx2>) -> u16x16<Avx2> {
            _mm256_mulhi_epu16(a.into(), b.into()).simd_into(isa)
        }
    );
    kernel!(
        #[inline(always)]
        fn mul_high_32(isa: Avx512, a: u16x32<Avx512>, b: u16x32<Avx512>) -> u16x32<Avx512> {
            _mm512_mulhi_epu16(a.into(), b.into()).simd_into(isa)
        }
    );

    impl Isa for Sse4_2 {
        #[inline(always)]
        fn mul_high(self, a: u16x32<Self>, b: u16x32<Self>) -> u16x32<Self> {
            let (a, b) = (a.split(), b.split());
            let (a, b) = ((a.0.split(), a.1.split()), (b.0.split(), b.1.split()));
            let low = mul_high_8(self, a.0.0, b.0.0).combine(mul_high_8(self, a.0.1, b.0.1));
            low.combine(mul_high_8(self, a.1.0, b.1.0).combine(mul_high_8(self, a.1.1, b.1.1)))
        }
    }

    impl Isa for Avx2 {
        #[inline(always)]
        fn mul_high(self, a: u16x32<Self>, b: u16x32<Self>) -> u16x32<Self> {
            let (a, b) = (a.split(), b.split());
            mul_high_16(self, a.0, b.0).combine(mul_high_16(self, a.1, b.1))
        }
    }

    impl Isa for Avx512 {
        const WIDE_SHUFFLE: bool = true;

        #[inline(always)]
        fn mul_high(self, a: u16x32<Self>, b: u16x32<Self>) -> u16x32<Self> {
            mul_high_32(self, a, b)
        }
    }
}
