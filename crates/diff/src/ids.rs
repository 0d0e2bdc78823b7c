//! The positions in the lists whose items refer to each other. Each list has an id type of its own,
//! so that an id cannot be used on the wrong one.

use oxc_index::define_index_type;

define_index_type! { pub struct RootId = u32; }
define_index_type! { pub struct PairId = u32; }
define_index_type! { pub struct LinkId = u32; }
define_index_type! { pub struct ShapeId = u32; }
define_index_type! { pub struct AtomId = u32; }
define_index_type! { pub struct UncheckedId = u32; }
define_index_type! { pub struct OwnerId = u32; }
define_index_type! { pub struct FileId = u32; }
define_index_type! { pub struct DocumentId = u32; }
define_index_type! { pub struct BindingsId = u32; }
define_index_type! { pub struct UnitId = u32; }
define_index_type! { pub struct ScopeId = u32; }
define_index_type! { pub struct TableId = u32; }
define_index_type! { pub struct SymbolId = u32; }
define_index_type! { pub struct PayloadId = u32; }
