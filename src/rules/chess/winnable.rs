//! Whether a side could still mate by any legal sequence of moves (FIDE 6.9).

use shakmaty::Color;

use super::Position;

/// True only on proof. Variants with other winning rules are judged by material alone.
pub fn cannot_mate(position: &Position, side: Color) -> bool {
    let lacks_material = !position.has_mating_material(side);
    #[cfg(feature = "chasolver")]
    return lacks_material || super::unwinnable::is_proven(position, side);
    #[cfg(not(feature = "chasolver"))]
    lacks_material
}
