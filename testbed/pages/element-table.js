const members = Vue.reactive(record);
const selected = Vue.ref([]);
const editing = Vue.ref(false);
const draft = Vue.reactive({});

async function store(message) {
  await save(members);
  ElementPlus.ElMessage.success(message);
}

Vue.createApp({
  setup: () => ({
    members,
    selected,
    editing,
    draft,
    store,
    edit(member) {
      Object.assign(draft, member);
      editing.value = true;
    },
    confirm() {
      Object.assign(
        members.find(({ name }) => name === draft.name),
        draft,
      );
      editing.value = false;
      store('Member updated');
    },
    deactivate() {
      for (const member of selected.value) member.active = false;
      store(`${selected.value.length} members deactivated`);
    },
    remove(member) {
      ElementPlus.ElMessageBox.confirm(`Remove ${member.name} for good?`, 'Warning', { type: 'warning' }).then(
        () => {
          members.splice(members.indexOf(member), 1);
          store('Member removed');
        },
        () => ElementPlus.ElMessage.info('Nobody was removed'),
      );
    },
  }),
})
  .use(ElementPlus)
  .mount('#app');

window.current = () => members;
window.unsaved = () => ({ selected: selected.value.map(({ name }) => name), draft });
