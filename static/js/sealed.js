// A plan that is sealed is a secret, so the draft that plan.js kept of it goes.
sessionStorage.removeItem(`plan ${location.pathname}`);
