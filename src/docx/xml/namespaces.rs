//! The namespaces that get a fixed prefix, and the two dialects that spell them.

/// The two conformance classes of ISO 29500. A package must not mix them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Dialect {
    Transitional,
    Strict,
}

#[derive(Clone, Copy)]
enum Uri {
    /// What follows `TRANSITIONAL`, and what follows `STRICT`.
    Standard(&'static str, &'static str),
    /// What follows `MICROSOFT`.
    Microsoft(&'static str),
    /// The same, for additions that older readers must be told to ignore.
    Ignorable(&'static str),
    Whole(&'static str),
}

const TRANSITIONAL: &str = "http://schemas.openxmlformats.org/";
const STRICT: &str = "http://purl.oclc.org/ooxml/";
const MICROSOFT: &str = "http://schemas.microsoft.com/office/";

const KNOWN: [(&str, Uri); 29] = [
    ("w", Uri::Standard("wordprocessingml/2006/main", "wordprocessingml/main")),
    ("w14", Uri::Ignorable("word/2010/wordml")),
    ("r", Uri::Standard("officeDocument/2006/relationships", "officeDocument/relationships")),
    ("m", Uri::Standard("officeDocument/2006/math", "officeDocument/math")),
    ("a", Uri::Standard("drawingml/2006/main", "drawingml/main")),
    ("wp", Uri::Standard("drawingml/2006/wordprocessingDrawing", "drawingml/wordprocessingDrawing")),
    ("pic", Uri::Standard("drawingml/2006/picture", "drawingml/picture")),
    ("c", Uri::Standard("drawingml/2006/chart", "drawingml/chart")),
    ("dgm", Uri::Standard("drawingml/2006/diagram", "drawingml/diagram")),
    ("lc", Uri::Standard("drawingml/2006/lockedCanvas", "drawingml/lockedCanvas")),
    ("mc", Uri::Whole("http://schemas.openxmlformats.org/markup-compatibility/2006")),
    ("v", Uri::Whole("urn:schemas-microsoft-com:vml")),
    ("o", Uri::Whole("urn:schemas-microsoft-com:office:office")),
    ("w10", Uri::Whole("urn:schemas-microsoft-com:office:word")),
    ("wne", Uri::Microsoft("word/2006/wordml")),
    ("wps", Uri::Microsoft("word/2010/wordprocessingShape")),
    ("wpg", Uri::Microsoft("word/2010/wordprocessingGroup")),
    ("wpc", Uri::Microsoft("word/2010/wordprocessingCanvas")),
    ("wpi", Uri::Microsoft("word/2010/wordprocessingInk")),
    ("a14", Uri::Microsoft("drawing/2010/main")),
    ("cx", Uri::Microsoft("drawing/2014/chartex")),
    ("dsp", Uri::Microsoft("drawing/2008/diagram")),
    ("wp14", Uri::Ignorable("word/2010/wordprocessingDrawing")),
    ("w15", Uri::Ignorable("word/2012/wordml")),
    ("w16se", Uri::Ignorable("word/2015/wordml/symex")),
    ("w16cid", Uri::Ignorable("word/2016/wordml/cid")),
    ("w16", Uri::Ignorable("word/2018/wordml")),
    ("w16cex", Uri::Ignorable("word/2018/wordml/cex")),
    ("w16du", Uri::Ignorable("word/2023/wordml/word16du")),
];

/// A known namespace, by its place in the table.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Namespace(usize);

impl Namespace {
    pub const COUNT: usize = KNOWN.len();

    pub fn all() -> impl Iterator<Item = Self> {
        (0..Self::COUNT).map(Self)
    }

    pub fn with_prefix(prefix: &str) -> Option<Self> {
        Self::all().find(|namespace| namespace.prefix() == prefix)
    }

    pub fn with_uri(uri: &str) -> Option<Self> {
        let dialect = Dialect::of(uri);
        Self::all().find(|namespace| {
            let [head, tail] = namespace.pieces(dialect);
            uri.len() == head.len() + tail.len() && uri.ends_with(tail) && uri.starts_with(head)
        })
    }

    pub fn index(self) -> usize {
        self.0
    }

    pub fn prefix(self) -> &'static str {
        KNOWN[self.0].0
    }

    pub fn uri(self, dialect: Dialect) -> String {
        self.pieces(dialect).concat()
    }

    pub fn is_ignorable(self) -> bool {
        matches!(KNOWN[self.0].1, Uri::Ignorable(_))
    }

    fn pieces(self, dialect: Dialect) -> [&'static str; 2] {
        match (KNOWN[self.0].1, dialect) {
            (Uri::Standard(tail, _), Dialect::Transitional) => [TRANSITIONAL, tail],
            (Uri::Standard(_, tail), Dialect::Strict) => [STRICT, tail],
            (Uri::Microsoft(tail) | Uri::Ignorable(tail), _) => [MICROSOFT, tail],
            (Uri::Whole(uri), _) => ["", uri],
        }
    }
}

/// Whether writing declares this prefix by itself.
pub fn is_known_prefix(prefix: &str) -> bool {
    Namespace::with_prefix(prefix).is_some()
}

/// Whether an attribute's value is a list of prefixes or of prefixed names.
pub fn lists_prefixes(element: &str, attribute: &str) -> bool {
    attribute.starts_with("mc:") || (attribute == "Requires" && element == "mc:Choice")
}

impl Dialect {
    pub fn of(uri: &str) -> Self {
        if uri.starts_with(STRICT) { Self::Strict } else { Self::Transitional }
    }

    /// The type of the relationships called `kind`, such as "styles".
    pub fn relationship_type(self, kind: &str) -> String {
        let head = match self {
            _ if kind == "commentsExtended" => "http://schemas.microsoft.com/office/2011/relationships/",
            _ if kind == "commentsIds" => "http://schemas.microsoft.com/office/2016/09/relationships/",
            _ if kind == "commentsExtensible" => "http://schemas.microsoft.com/office/2018/08/relationships/",
            Self::Transitional => "http://schemas.openxmlformats.org/officeDocument/2006/relationships/",
            Self::Strict => "http://purl.oclc.org/ooxml/officeDocument/relationships/",
        };
        [head, kind].concat()
    }
}
