const form = Vue.reactive(record);

Vue.createApp({
  setup: () => ({
    form,
    regions: ['Benelux', 'Iberia', 'Nordics', 'Baltics', 'Balkans'],
    channels: ['Email', 'Search', 'Social', 'Radio', 'Print'],
    async submit() {
      await save(form);
      ElementPlus.ElMessage.success('Campaign saved');
    },
  }),
})
  .use(ElementPlus)
  .mount('#app');

window.current = () => form;
