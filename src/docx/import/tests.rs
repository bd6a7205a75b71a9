use super::Importer;
use crate::docx::definitions::Definitions;
use crate::docx::package::WordFile;
use crate::docx::package::sample::{file, inner, part, relationships};
use crate::docx::read::read;

/// The new package with the old body in it, the two bodies' paragraphs having been paired in order.
fn old_body_in_new(old: &WordFile, new: &WordFile) -> WordFile {
    let definitions = [old, new].map(Definitions::of);
    let mut importer = Importer::new([old, new], definitions.each_ref());
    old.body().elements().zip(new.body().elements()).for_each(|(old, new)| importer.pair_lists(old, new));
    let mut body = old.body().clone();
    importer.adopt(&mut body, &old.main, &new.main.name);
    let root = new.main.root.shell().with_child(body);
    WordFile::open(&importer.finish(vec![(new.main.name.clone(), root)], &mut Vec::new()).unwrap()).unwrap()
}

fn text(file: &WordFile) -> String {
    read(file, None).unwrap().doc.text.replace("\n\n", " ")
}

fn items(lists: &[u32]) -> String {
    let item =
        |id| format!("<w:p><w:pPr><w:numPr><w:numId w:val='{id}'/></w:numPr></w:pPr><w:r><w:t>x</w:t></w:r></w:p>");
    lists.iter().map(item).collect()
}

/// A list, with a definition of its own, for each id and format.
fn numbering(lists: &[(u32, &str)]) -> String {
    let definition = |(id, format): &(u32, &str)| {
        format!(
            "<w:abstractNum w:abstractNumId='{id}'><w:lvl w:ilvl='0'><w:start w:val='1'/><w:numFmt w:val='{format}'/>\
             <w:lvlText w:val='%1.'/></w:lvl></w:abstractNum>"
        )
    };
    let list = |(id, _): &(u32, &str)| format!("<w:num w:numId='{id}'><w:abstractNumId w:val='{id}'/></w:num>");
    part("w:numbering", &lists.iter().map(definition).chain(lists.iter().map(list)).collect::<String>())
}

fn style(id: &str, name: &str, rest: &str) -> String {
    format!("<w:style w:type='paragraph' w:styleId='{id}'><w:name w:val='{name}'/>{rest}</w:style>")
}

fn styled(id: &str) -> String {
    format!("<w:p><w:pPr><w:pStyle w:val='{id}'/></w:pPr><w:r><w:t>x</w:t></w:r></w:p>")
}

#[test]
fn lists_join_a_survivor_only_if_they_keep_their_numbers() {
    let lists = numbering(&[(1, "decimal"), (2, "decimal"), (3, "lowerRoman")]);
    let old = file(&items(&[1, 1, 2, 3, 3]), &[("numbering", "numbering.xml", &lists)]);
    let lists = numbering(&[(3, "upperLetter"), (7, "decimal")]);
    let new = file(&items(&[7, 7, 7, 3]), &[("numbering", "numbering.xml", &lists)]);
    let result = old_body_in_new(&old, &new);
    assert_eq!(inner(result.body()), items(&[7, 7, 2, 5, 5]));
    assert_eq!(text(&result), "1. x 2. x 1. x i. x ii. x");
    assert_eq!(text(&old_body_in_new(&old, &file("", &[]))), text(&old));
}

#[test]
fn styles_are_known_by_name_and_bring_their_lists() {
    let numbered = "<w:pPr><w:numPr><w:numId w:val='1'/></w:numPr></w:pPr>";
    let styles =
        [style("a", "Clause", numbered), style("b", "Own", "<w:basedOn w:val='c'/>"), style("c", "Base", numbered)];
    let (styles, lists) = (part("w:styles", &styles.concat()), numbering(&[(1, "decimal")]));
    let old = file(&(styled("a") + &styled("b")), &[("styles", "styles.xml", &styles), ("numbering", "n.xml", &lists)]);
    let new = file("", &[("styles", "styles.xml", &part("w:styles", &style("b", "clause", "")))]);
    let result = old_body_in_new(&old, &new);
    let used: Vec<_> = result.body().elements().filter_map(|p| p.child("w:pPr")?.child_val("w:pStyle")).collect();
    assert_eq!(used, ["b", "bOld"]);
    assert_eq!(text(&result), "1. x 2. x");
}

#[test]
fn a_copied_style_does_not_take_an_id_that_the_new_file_leaves_undefined() {
    let old = file(&styled("a"), &[("styles", "styles.xml", &part("w:styles", &style("a", "Clause", "")))]);
    assert_eq!(inner(old_body_in_new(&old, &file(&styled("a"), &[])).body()), styled("aOld"));
}

#[test]
fn parts_are_shared_if_equal_and_otherwise_copied_with_all_they_lead_to() {
    let chart_links = relationships(&[("image", "../a.png"), ("chart", "chart.xml")]);
    let header = part("w:hdr", "<w:p><w:r><w:t>Old</w:t></w:r></w:p>");
    let old = file(
        "<w:p><w:r><w:pict r:id='rId0'/><w:pict r:id='rId1'/><w:pict r:id='rId2'/></w:r></w:p>\
         <w:sectPr><w:headerReference r:id='rId3'/></w:sectPr>",
        &[
            ("image", "a.png", "first"),
            ("image", "b.png", "second"),
            ("chart", "charts/chart.xml", "<chart/>"),
            ("header", "header.xml", &header),
            ("", "charts/_rels/chart.xml.rels", &chart_links),
        ],
    );
    let result = old_body_in_new(&old, &file("", &[("image", "a.png", "second")]));
    let mut targets = Vec::new();
    result.body().walk(&mut |element| {
        targets.extend(element.attr("r:id").map(|id| &result.main.relationship(id).unwrap().target));
    });
    assert_eq!(result.package.digest(targets[0]), old.package.digest("word/a.png"));
    assert_eq!(targets[1], "word/a.png");
    let links = result.package.relationships(targets[2]).unwrap();
    assert!(links.len() == 2 && [0, 2].iter().all(|&at| links.iter().any(|link| link.target == *targets[at])));
    assert_eq!(inner(&result.headers[0].root), inner(&old.headers[0].root));
    let types = inner(&result.package.xml("[Content_Types].xml").unwrap().unwrap());
    assert!(types.contains(&format!("PartName='/{}' ContentType='image/png'", targets[0])), "{types}");
}

#[test]
fn content_that_is_not_used_leaves_nothing_behind() {
    let (old, new) = (file("<w:pict r:id='rId0'/>", &[("image", "a.png", "private")]), file("", &[]));
    let definitions = [&old, &new].map(Definitions::of);
    let mut importer = Importer::new([&old, &new], definitions.each_ref());
    importer.adopt(&mut old.body().clone(), &old.main, &new.main.name);
    let saved = importer.finish(vec![(new.main.name.clone(), new.main.root.clone())], &mut Vec::new()).unwrap();
    assert!(WordFile::open(&saved).unwrap().package.names().eq(new.package.names()));
}

#[test]
fn ids_stay_unique_and_namespaces_declared() {
    let old = file("<w:p xmlns:x='old' xmlns:y='only'><w:bookmarkStart w:id='5'/><x:a y:b='1'/></w:p>", &[]);
    let new = file("<w:bookmarkStart w:id='5' xmlns:x='new'/><w:bookmarkStart w:id='2147483647'/>", &[]);
    assert_eq!(Importer::new([&old, &new], [&old, &new].map(Definitions::of).each_ref()).next_id(), 6);
    let result = old_body_in_new(&old, &new);
    assert_eq!(inner(result.body()), "<w:p><x_:a y:b='1'/></w:p>");
    assert_eq!(["xmlns:x_", "xmlns:y"].map(|name| result.main.root.attr(name)), [Some("old"), Some("only")]);
}
