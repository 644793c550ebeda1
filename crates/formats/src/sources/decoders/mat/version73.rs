//! Files of version 7.3, which are HDF5. An array has its dimensions in reverse, a struct is a group, and a
//! cell points into the group `#refs#`.

use std::borrow::Cow;
use std::cell::RefCell;
use std::collections::HashMap;

use hdf5_reader::group::Group;
use hdf5_reader::reference::read_object_references;
use hdf5_reader::{Attribute, Dataset, Datatype};

use super::value::{Class, Member, Value};
use super::{FORMAT, Workspace};
use crate::Fault;
use crate::sources::decoders::hdf5::element::Element;
use crate::sources::decoders::{Sheet, hdf5, take};
use crate::sources::sample::Sample;

/// What each look at an array takes from the room, as cells may point to one another without end.
const VISIT: usize = 200;

#[derive(Clone)]
enum Node {
    Group(Group),
    Dataset(Box<Dataset>),
}

/// What all the arrays of a file share.
struct Store<'a> {
    /// The members of `#refs#`, by their addresses.
    targets: HashMap<u64, Node>,
    address_size: u8,
    room: RefCell<&'a mut usize>,
}

struct Array<'a> {
    store: &'a Store<'a>,
    node: Node,
    class: Class,
    dimensions: Vec<usize>,
    /// Those of a struct. In an array of structs, each points to its value in every member.
    fields: Vec<Node>,
}

pub fn read(file: &str, root: &Group, room: &mut usize) -> Result<Vec<Sheet>, Fault> {
    let (hidden, named): (Vec<_>, Vec<_>) =
        nodes(root, room)?.into_iter().partition(|it| it.name().starts_with('#'));
    let mut targets = HashMap::new();
    if let Some(Node::Group(refs)) = hidden.iter().find(|it| it.name() == "#refs#") {
        targets.extend(nodes(refs, room)?.into_iter().map(|node| (node.address(), node)));
    }
    let store = Store { targets, address_size: root.offset_size(), room: room.into() };
    let mut workspace = Workspace::default();
    for node in named {
        let name = node.name().to_owned();
        workspace.add(&Array::new(&store, node)?, &name, 0)?;
    }
    workspace.sheets(file)
}

/// The members of a `group`, by name.
fn nodes(group: &Group, room: &mut usize) -> Result<Vec<Node>, Fault> {
    let (groups, datasets) = hdf5::members(group, room)?;
    let datasets = datasets.into_iter().map(|it| Node::Dataset(Box::new(it)));
    let mut nodes = Vec::from_iter(groups.into_iter().map(Node::Group).chain(datasets));
    nodes.sort_by(|a, b| a.name().cmp(b.name()));
    Ok(nodes)
}

impl Node {
    fn name(&self) -> &str {
        match self {
            Self::Group(it) => it.name(),
            Self::Dataset(it) => it.name(),
        }
    }

    fn address(&self) -> u64 {
        match self {
            Self::Group(it) => it.address(),
            Self::Dataset(it) => it.address(),
        }
    }

    fn attributes(&self) -> Vec<Attribute> {
        match self {
            Self::Group(it) => it.attributes().unwrap_or_default(),
            Self::Dataset(it) => it.attributes(),
        }
    }

    /// Its dataset, if that points to a field's value in each member of an array of structs.
    fn pointers(&self) -> Option<&Dataset> {
        let Self::Dataset(it) = self else { return None };
        (matches!(it.dtype(), Datatype::Reference { .. }) && it.attribute("MATLAB_class").is_err())
            .then_some(it)
    }
}

impl<'a> Array<'a> {
    fn new(store: &'a Store<'a>, node: Node) -> Result<Self, Fault> {
        take(&mut store.room.borrow_mut(), VISIT)?;
        let (attributes, mut fields) = (node.attributes(), vec![]);
        let has = |name| attributes.iter().any(|it| it.name == name);
        let class = match (hdf5::text(&attributes, "MATLAB_class").as_str(), &node) {
            _ if has("MATLAB_object_decode") => Class::Object,
            ("struct", Node::Group(group)) => {
                fields = nodes(group, &mut store.room.borrow_mut())?;
                Class::Struct
            }
            ("cell", Node::Dataset(_)) => Class::Cells,
            ("char", Node::Dataset(_)) => Class::Characters,
            (_, Node::Dataset(it))
                if matches!(Element::new(it.dtype()), Some(Element::Number(_))) =>
            {
                Class::Numbers
            }
            _ => Class::Other,
        };
        let mut dimensions = match &node {
            _ if has("MATLAB_empty") => vec![0],
            Node::Dataset(it) => hdf5::dimensions(it),
            Node::Group(_) => {
                fields.first().and_then(Node::pointers).map_or(vec![1], hdf5::dimensions)
            }
        };
        dimensions.reverse();
        Ok(Self { store, node, class, dimensions, fields })
    }

    fn contents(&self, dataset: &Dataset) -> Result<Vec<u8>, Fault> {
        hdf5::contents(dataset, &mut self.store.room.borrow_mut())
    }

    fn addresses(&self, dataset: &Dataset) -> Result<Vec<u64>, Fault> {
        read_object_references(&self.contents(dataset)?, self.store.address_size)
            .map_err(hdf5::fault)
    }
}

impl Value for Array<'_> {
    fn class(&self) -> Class {
        self.class
    }

    fn dimensions(&self) -> &[usize] {
        &self.dimensions
    }

    fn samples(&self) -> Result<(Sample, Cow<'_, [u8]>), Fault> {
        match &self.node {
            Node::Dataset(it) if let Some(Element::Number(sample)) = Element::new(it.dtype()) => {
                Ok((sample, self.contents(it)?.into()))
            }
            node => Err(Fault::damaged(FORMAT, format!("{} holds no numbers", node.name()))),
        }
    }

    fn members(&self) -> Result<(Vec<String>, impl FnMut() -> Member<Self>), Fault> {
        let (names, lists) = match &self.node {
            Node::Dataset(cells) => (vec![String::new()], vec![Some(&**cells)]),
            Node::Group(_) => {
                self.fields.iter().map(|it| (it.name().to_owned(), it.pointers())).unzip()
            }
        };
        let lists = lists.into_iter().map(|it| it.map(|it| self.addresses(it)).transpose());
        let (lists, mut count) = (lists.collect::<Result<Vec<_>, _>>()?, 0);
        let next = move || {
            let (member, field) = (count / lists.len(), count % lists.len());
            count += 1;
            let node = match &lists[field] {
                Some(addresses) => addresses.get(member).and_then(|it| self.store.targets.get(it)),
                None => self.fields.get(field),
            };
            node.map(|node| Self::new(self.store, node.clone())).transpose()
        };
        Ok((names, next))
    }
}
