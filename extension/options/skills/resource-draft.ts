// A skill's resources while it is edited. Nothing is stored until Save.
import { signal } from '@preact/signals';
import type { SkillResource } from '../../generated/wire.gen.ts';
import { deleteFile, putFile } from '../../storage/files.ts';
import { badInput } from '../../ui/problem.ts';
import type { ResourceChanges } from '../../ui/skill-draft.tsx';

export interface Resource extends Omit<SkillResource, 'file'> {
  key: string;
  picked?: File;
}

const isUntouched = ({ name, from, version, text, picked }: Resource): boolean =>
  name === from && !version && text === undefined && !picked;

export class ResourceDraft {
  readonly list = signal<Resource[]>([]);

  constructor(private readonly saved: string[]) {
    this.load(saved);
  }

  /** Starts again from the saved resources, or from those of an earlier version. */
  load(names = this.saved, version?: number): void {
    this.list.value = names.map((name) => ({ key: crypto.randomUUID(), name, from: name, version }));
  }

  /** A picked file takes the place of the resource of its name. */
  add(resource: Omit<Resource, 'key'>): void {
    const others = this.list.value.filter(({ name }) => !resource.picked || name !== resource.name);
    this.list.value = [...others, { ...resource, key: crypto.randomUUID() }];
  }

  change(key: string, change: Partial<Resource>): void {
    this.list.value = this.list.value.map((each) => (each.key === key ? { ...each, ...change } : each));
  }

  remove(key: string): void {
    this.list.value = this.list.value.filter((each) => each.key !== key);
  }

  /** The saved resources that Save would leave out, under any name. */
  get dropped(): string[] {
    const kept = new Set(this.list.value.flatMap(({ name, from }) => [name, from]));
    return this.saved.filter((name) => !kept.has(name));
  }

  get changed(): boolean {
    return this.list.value.length !== this.saved.length || !this.list.value.every(isUntouched);
  }

  async save(send: (changes: ResourceChanges) => Promise<unknown>): Promise<void> {
    const list = this.list.value.map((each) => (isUntouched(each) ? each : { ...each, name: each.name.trim() }));
    const names = new Set<string>();
    for (const { name } of list) {
      if (names.has(name)) {
        throw badInput({
          en: `Two resources are called “${name}”. Rename one.`,
          zh: `有两个资源都叫“${name}”，请重命名其中一个。`,
        });
      }
      names.add(name);
    }
    const written: SkillResource[] = [];
    try {
      for (const { name, from, version, text, picked } of list.filter((each) => !isUntouched(each))) {
        written.push({ name, from, version, text, file: picked && (await putFile(picked, name)) });
      }
      await send({ written, removed: this.saved.filter((name) => !names.has(name)) });
    } finally {
      await Promise.all(written.map(({ file }) => file && deleteFile(file.id)));
    }
  }
}
