//! How the library's enums are spelt on the command line.

use clap::ValueEnum;
use clap::builder::PossibleValue;

use crate::{Effort, PlayerKind, Simd};

impl ValueEnum for Effort {
    fn value_variants<'a>() -> &'a [Effort] {
        &[Effort::Quick, Effort::Normal, Effort::Deep]
    }

    fn to_possible_value(&self) -> Option<PossibleValue> {
        Some(match self {
            Effort::Quick => PossibleValue::new("quick").help("For a first look"),
            Effort::Normal => PossibleValue::new("normal").help("For most questions"),
            Effort::Deep => PossibleValue::new("deep").help("For close calls"),
        })
    }
}

impl ValueEnum for Simd {
    fn value_variants<'a>() -> &'a [Simd] {
        &[Simd::Auto, Simd::Portable, Simd::Sse, Simd::Avx2, Simd::Avx512, Simd::Neon]
    }

    fn to_possible_value(&self) -> Option<PossibleValue> {
        let value = PossibleValue::new(self.name());
        Some(match self {
            Simd::Auto => value.help("The widest that this processor has"),
            Simd::Portable => value.help("Plain Rust, for any processor"),
            Simd::Sse => value.help("x86 with SSE4.2").aliases(["sse4.2", "sse4"]),
            Simd::Avx2 => value.help("x86 with AVX2"),
            Simd::Avx512 => {
                value.help("x86 with AVX-512, from Ice Lake and Zen 4 on").alias("avx-512")
            }
            Simd::Neon => value.help("64-bit Arm"),
        })
    }
}

impl ValueEnum for PlayerKind {
    fn value_variants<'a>() -> &'a [PlayerKind] {
        &PlayerKind::ALL
    }

    fn to_possible_value(&self) -> Option<PossibleValue> {
        Some(PossibleValue::new(self.name()).help(format!("They {}", self.definition())))
    }
}
