// Has the worker start the core while the panel's own code is still loading.
chrome.runtime.connect({ name: 'wake' });
