// A Word or PowerPoint file is a ZIP of XML parts that refer to each other.
import { type Archive, openArchive, resolved } from '../flow/archive.ts';
import { Refusal } from '../flow/flow.ts';
import { child, children, parseXml, type Tag } from '../flow/xml.ts';

/** Content is stored twice where an older Office would not know it. Only the newer form of an emoji says less. */
function chooseAlternatives(tag: Tag): void {
  for (const each of children(tag)) chooseAlternatives(each);
  if (!child(tag, 'AlternateContent')) return;
  tag.content = tag.content.flatMap((node) => {
    if (typeof node === 'string' || node.name !== 'AlternateContent') return node;
    const choice = children(node, 'Choice').find((each) => children(each).length && !child(each, 'symEx'));
    return (choice ?? child(node, 'Fallback'))?.content ?? [];
  });
}

export class Part {
  readonly root: Tag;
  private readonly path: string;
  private readonly archive: Archive;
  private readonly opened: Map<string, Part>;
  private readonly relations: Map<string | undefined, Tag['attributes']>;

  constructor(path: string, archive: Archive, opened = new Map<string, Part>()) {
    this.path = path;
    this.archive = archive;
    this.opened = opened.set(path, this);
    this.root = parseXml(archive(path) ?? '');
    chooseAlternatives(this.root);
    const relations = children(parseXml(archive(path.replace(/[^/]*$/, '_rels/$&.rels')) ?? ''));
    this.relations = new Map(relations.map(({ attributes }) => [attributes.Id, attributes]));
  }

  /** Where a link leads, if that is outside the file. */
  address(id?: string): string | undefined {
    const { Target, TargetMode } = this.relations.get(id) ?? {};
    return TargetMode === 'External' ? Target : undefined;
  }

  private pathOf(id?: string): string | undefined {
    const target = this.relations.get(id)?.Target;
    return target && !this.address(id) ? resolved(target, this.path) : undefined;
  }

  relatedText(id?: string): string | undefined {
    const path = this.pathOf(id);
    return path && this.archive(path);
  }

  related(id?: string): Part | undefined {
    const path = this.pathOf(id);
    if (!path || this.archive(path) === undefined) return undefined;
    return this.opened.get(path) ?? new Part(path, this.archive, this.opened);
  }

  /** The first related part of a type, such as "styles". */
  ofType(type: string): Part | undefined {
    const relation = [...this.relations.values()].find(({ Type }) => Type?.endsWith(`/${type}`));
    return relation && this.related(relation.Id);
  }
}

/** Gives the main part, whose root must have this name. */
export async function openPackage(file: Blob, rootName: string): Promise<Part> {
  const archive = await openArchive(file, (name) => /\.(xml|rels|x?html?|mht(ml)?)$/i.test(name));
  const main = new Part('', archive).ofType('officeDocument');
  if (main?.root.name !== rootName) throw new Refusal('damaged');
  return main;
}
