//! Choosing an instruction set at run time.

use fearless_simd::{Level, i16x32, prelude::*, u8x32, u16x32};

use super::width::{Isa, Narrow};

pub use fearless_simd::Fallback as Portable;

/// The instructions that play the fights. The choice changes the speed and never the result.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Simd {
    /// The widest that this processor has
    #[default]
    Auto,
    /// Plain Rust, for any processor
    Portable,
    /// x86 with SSE4.2
    Sse,
    /// x86 with AVX2
    Avx2,
    /// x86 with AVX-512, from Ice Lake and Zen 4 on
    Avx512,
    /// 64-bit Arm
    Neon,
}

/// Work that is compiled once for each instruction set.
pub trait Job: Sized {
    type Output;

    /// The work itself, which must be `#[inline(always)]`.
    fn run<S: Isa>(self, isa: S) -> Self::Output;

    /// Runs the work with the instruction set enabled. As a method of the job, it is compiled with the
    /// job's own module.
    #[inline(never)]
    fn dispatch<S: Isa>(self, isa: S) -> Self::Output {
        fearless_simd::Simd::vectorize(
            isa.set(),
            #[inline(always)]
            || self.run(isa),
        )
    }
}

/// Returns what `$work` gives on the chosen instruction set, if the processor has it.
macro_rules! on_best_set {
    ($simd:expr, |$set:ident| $work:expr) => {
        #[cfg(target_arch = "x86_64")]
        on_best_set!($simd, |$set| $work, Avx512 as_avx512, Avx2 as_avx2, Sse as_sse4_2);
        #[cfg(target_arch = "aarch64")]
        on_best_set!($simd, |$set| $work, Neon as_neon);
    };
    ($simd:expr, |$set:ident| $work:expr, $($name:ident $token:ident),*) => {{$(
        if let (Simd::Auto | Simd::$name, Some($set)) = ($simd, Level::new().$token()) {
            return $work;
        }
    )*}};
}

impl Simd {
    /// The name, as `--simd` spells it.
    pub(crate) fn name(self) -> &'static str {
        match self {
            Simd::Auto => "auto",
            Simd::Portable => "portable",
            Simd::Sse => "sse",
            Simd::Avx2 => "avx2",
            Simd::Avx512 => "avx512",
            Simd::Neon => "neon",
        }
    }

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
        on_best_set!(self, |set| job.dispatch(set));
        job.dispatch(Portable::new())
    }

    /// Runs the job on this instruction set, or gives it back where only the portable path is left.
    pub(crate) fn run_vectorized<J: Job>(self, job: J) -> Result<J::Output, J> {
        on_best_set!(self, |set| Ok(job.dispatch(set)));
        Err(job)
    }

    /// Runs the job in lanes of 8 bits. Gives `None` on the portable path, which has no narrow
    /// form.
    pub(crate) fn run_narrow<J: Job>(self, job: J) -> Option<J::Output> {
        on_best_set!(self, |set| Some(job.dispatch(Narrow::of(set))));
        None
    }
}

impl std::fmt::Display for Simd {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.write_str(self.name())
    }
}

/// A token that proves an instruction set is present, with the few operations that `fearless_simd` lacks.
pub trait Instructions: fearless_simd::Simd {
    /// Whether one shuffle reaches across all 64 bytes of a vector.
    const WIDE_SHUFFLE: bool = false;
    /// Whether this is plain Rust, in which each operation on lanes is a call.
    const IS_PORTABLE: bool = false;

    /// The high half of each product.
    #[inline(always)]
    fn mul_high(self, a: u16x32<Self>, b: u16x32<Self>) -> u16x32<Self> {
        let (low, high) = self.widening_mul_u16x32(a, b);
        self.narrow_u32x16(low >> 16, high >> 16)
    }

    /// A byte for each lane, which must be from 0 to 127, in the order that [`Self::unpack`] takes.
    #[inline(always)]
    fn pack(self, lanes: i16x32<Self>) -> u8x32<Self> {
        let (low, high) = lanes.split();
        self.saturating_narrow_i16x16(low, high).bitcast()
    }

    /// Joins each lane's low byte and its high byte.
    #[inline(always)]
    fn unpack(self, low: u8x32<Self>, high: u8x32<Self>) -> i16x32<Self> {
        self.zip_low_u8x32(low, high).combine(self.zip_high_u8x32(low, high)).bitcast()
    }

    /// Runs one operation on lanes.
    #[inline(always)]
    fn lanewise<R>(operation: impl FnOnce() -> R) -> R {
        operation()
    }
}

impl Instructions for Portable {
    const IS_PORTABLE: bool = true;

    // Inlined, each operation would be 32 scalar ones, and the kernel would take minutes to compile.
    #[inline(never)]
    fn lanewise<R>(operation: impl FnOnce() -> R) -> R {
        operation()
    }
}

#[cfg(target_arch = "aarch64")]
impl Instructions for fearless_simd::Neon {}

#[cfg(target_arch = "x86_64")]
mod x86 {
    use std::arch::x86_64::*;

    use fearless_simd::{Avx2, Avx512, Sse4_2, kernel, prelude::*};
    use fearless_simd::{i16x16, i16x32, u8x32, u16x8, u16x16, u16x32};

    use super::Instructions;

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

    // These two keep within each half of a register, which spares the shuffles across the halves.
    kernel!(
        #[inline(always)]
        fn pack_in_halves(isa: Avx2, a: i16x16<Avx2>, b: i16x16<Avx2>) -> u8x32<Avx2> {
            _mm256_packs_epi16(a.into(), b.into()).simd_into(isa)
        }
    );
    kernel!(
        #[inline(always)]
        fn unpack_in_halves(isa: Avx2, low: u8x32<Avx2>, high: u8x32<Avx2>) -> i16x32<Avx2> {
            let first: i16x16<Avx2> = _mm256_unpacklo_epi8(low.into(), high.into()).simd_into(isa);
            let second: i16x16<Avx2> = _mm256_unpackhi_epi8(low.into(), high.into()).simd_into(isa);
            first.combine(second)
        }
    );

    impl Instructions for Sse4_2 {
        #[inline(always)]
        fn mul_high(self, a: u16x32<Self>, b: u16x32<Self>) -> u16x32<Self> {
            let (a, b) = (a.split(), b.split());
            let (a, b) = ((a.0.split(), a.1.split()), (b.0.split(), b.1.split()));
            let low = mul_high_8(self, a.0.0, b.0.0).combine(mul_high_8(self, a.0.1, b.0.1));
            low.combine(mul_high_8(self, a.1.0, b.1.0).combine(mul_high_8(self, a.1.1, b.1.1)))
        }
    }

    impl Instructions for Avx2 {
        #[inline(always)]
        fn mul_high(self, a: u16x32<Self>, b: u16x32<Self>) -> u16x32<Self> {
            let (a, b) = (a.split(), b.split());
            mul_high_16(self, a.0, b.0).combine(mul_high_16(self, a.1, b.1))
        }

        #[inline(always)]
        fn pack(self, lanes: i16x32<Self>) -> u8x32<Self> {
            let (low, high) = lanes.split();
            pack_in_halves(self, low, high)
        }

        #[inline(always)]
        fn unpack(self, low: u8x32<Self>, high: u8x32<Self>) -> i16x32<Self> {
            unpack_in_halves(self, low, high)
        }
    }

    impl Instructions for Avx512 {
        const WIDE_SHUFFLE: bool = true;

        #[inline(always)]
        fn mul_high(self, a: u16x32<Self>, b: u16x32<Self>) -> u16x32<Self> {
            mul_high_32(self, a, b)
        }
    }
}
