//! Whether what is left of a sentence, once its known phrases are out, can be passed over.

use super::pattern::lazy_pattern;
use super::pieces::Sentence;

/// Words that promise nothing in any sentence.
const FILLERS: &str = concat!(
    r"NAME|CONDITION|[,.:()]|\b(?:it|is|are|guaranteed|that|and|the|a|an|all|each|every|given|in|input|values?|numbers?|integers?",
    r"|strings?|these|satisfy|satisfies|holds?|also|additionally|here|where|constraints?|of)\b",
    r"|数据范围|数据|保证|满足|输入|所有|给定的?|给出的?|均为整数|都是整数|为整数|是整数|字符串|其中|且|并|有|的",
);

/// Those of a sentence that only says where things stand in the input.
const LAYOUT: &str = concat!(
    r"\b(?:first|second|third|fourth|fifth|last|next|following|only|single|remaining|lines?|this|then|by|followed|follows?|tests?|cases?|multiple",
    r"|contains?|containing|consists?|consisting|has|have|holds?|gives?|with|one|two|three|four|five|six|space-separated|separated|spaces?|elements?|descriptions?|query|queries|array)\b",
    r"|第[一二三四五]?|[一二两三四五]|接下来|最后|每|行|个|包含|用?空格隔开|整数|为|是|共|组",
);

/// These mark a promise wherever they stand.
const PROMISES: &str = concat!(
    r"\b(?:guarante|distinct|different|unique|pairwise|sort|order|increas|decreas|ascend|descend|permut|connect|cycl|simple|loop|tree|forest|parent|root|dag\b",
    r"|prime|coprime|even\b|odd\b|divisi|multiple|power|positive|negative|zero|binary|case\b|letter|digit|decimal|real\b|float|precision|palindrom|symmetric",
    r"|convex|polygon|collinear|valid|correct|regular|balanced|reach|exist|always|never|must|assume|exceed|sum\b|total|overlap|intersect|disjoint|same|equal|such\b|unless|otherwise",
    r"|without|ties?\b|sets?\b|proper|(?:an)?other\b|rank|from\b.*\bto\b|(?:small|large|big+|great|less|low|high|short|long|tall|earli|lat|old|young|new|light|heavi|cheap|near|far|fast|slow|weak|strong)e(?:r|st)\b|best|worst|chronolog|lexicograph|consecutive|adjacent)",
    r"|保证|不|无|没|至[少多]|最[少多]|恰|只|仅|树|排列|有序|递[增减]|[连联]通|[质素奇偶实小]数|正整数|非|字母|字符|若|如果|存在|互|从.*到|由.*[到至]|[升降顺]序|依次|按|集合|较|另|真分数|排名",
);

/// These do too, but not where they only say what a number counts.
const LIMITS: &str = r"\b(?:at least|at most|exactly|only|no|not|none|n-t|if|when|either|or|between|from VALUE|up to|than|within|range)\b|VALUE|LETTER|[<>=≤≥≠]";

pub fn promises_nothing(sentence: &Sentence) -> bool {
    // These only widen what may come.
    let is_warning = lazy_pattern!(concat!(
        r"^ (?:note that .* (?:32|64)-bit.*|(?:图中?)?可能(?:存在|有)(?:重边|自环|和|与|、|,)+|不保证图?[连联]通",
        r"|the graph (?:may|can) (?:contain|have) (?:self-?loops|multiple edges|and|or|,|\s)+) $",
    ));
    if is_warning.is_match(&sentence.written) && !sentence.marked.contains("‹c") {
        return true;
    }
    let is_layout = lazy_pattern!(concat!(
        r"^ (?:each|every|the|this|next|then)\b.*\b(?:lines?|test cases?|the input)\b",
        r"|^ (?:第.*行|接下来|最后一行|共.*行)",
    ));
    let mut rest = sentence.marked.clone();
    if is_layout.is_match(&rest) {
        let counted = lazy_pattern!(
            r"VALUE -?(?:th|st|nd|rd)\b|VALUE (?:lines|integers|numbers|elements|space-separated|行|个)|segment tree|test cases?"
        );
        rest = counted.replace_all(&rest, " ").into_owned();
        // What follows one of these says what the names stand for.
        let gloss = lazy_pattern!(
            r"[—–]|\s-+\s|\b(?:which|where|denot|represent|indicat|describ)|[,:] the\b|表示|描述|代表"
        );
        if let Some(start) = gloss.find(&rest).map(|found| found.start()) {
            let gloss = rest.split_off(start);
            let counts = lazy_pattern!(r"\bthe (?:minimum |maximum )?number of [^,;(‹]*");
            if lazy_pattern!(PROMISES).is_match(&gloss)
                || lazy_pattern!(LIMITS).is_match(&counts.replace_all(&gloss, " "))
            {
                return false;
            }
        }
        rest = lazy_pattern!(LAYOUT).replace_all(&rest, " ").into_owned();
    }
    lazy_pattern!(FILLERS).replace_all(&rest, "").trim().is_empty()
}
