import js from "@eslint/js";

// tsc reports undefined names, and knows the browser's.
export default [js.configs.recommended, { rules: { "no-undef": "off" } }];
