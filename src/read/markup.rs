//! What is left of a web page in text that was copied from its source.

/// Elements that only lay text out. Others, such as `del` and `sup`, change what it says.
const ELEMENTS: &str = "a article b big blockquote body br center code div em font h1 h2 h3 h4 h5 h6 hr html i li \
    nobr p pre section small span strong table tbody td textarea th tr tt u ul wbr";
const BLANKS: [&str; 7] = ["&nbsp;", "&#160;", "&#xa0;", "&#xA0;", "&ensp;", "&emsp;", "&thinsp;"];
const MAX_TAG_BYTES: usize = 512;

/// The length of the HTML tag or blank that `input` starts with.
#[cold]
pub fn length(input: &str) -> Option<usize> {
    if let Some(blank) = BLANKS.iter().find(|blank| input.starts_with(*blank)) {
        return Some(blank.len());
    }
    let inside = input.strip_prefix("</").or(input.strip_prefix('<'))?;
    let (name, rest) =
        inside.split_at(inside.bytes().take(12).take_while(u8::is_ascii_alphanumeric).count());
    let is_known = ELEMENTS.split(' ').any(|known| known.eq_ignore_ascii_case(name));
    // A tag that held a brace or a line end would hide it from the search for the start of a game.
    let end = rest.bytes().take(MAX_TAG_BYTES).position(|byte| b"<>{}\r\n".contains(&byte))?;
    // `<I prefer f4>` is a remark, and `<td nowrap>` a tag.
    let words = rest[..end].trim_end_matches('/').split_whitespace().count();
    let is_known = is_known && (rest[..end].contains('=') || words <= usize::from(name.len() > 1));
    (is_known && rest.starts_with([' ', '/', '>']) && rest[end..].starts_with('>'))
        .then(|| input.len() - rest.len() + end + 1)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_layout_is_markup() {
        for markup in ["<b>", "</B>", "<br />", "<span class=\"move\" data-ply='3'>", "&nbsp;"] {
            assert_eq!(length(&format!("{markup}e4>")), Some(markup.len()), "{markup}");
        }
        assert_eq!(["<del>", "<b", "<= b>", "<b4>", "&", "<a bad idea>"].map(length), [None; 6]);
    }
}
