import js from "@eslint/js";

export default [
  js.configs.recommended,
  // The scripts are joined into one, so each uses names that another defines.
  { rules: { "no-undef": "off", "no-unused-vars": ["error", { vars: "local" }] } },
  { ignores: ["**/screen.js", "eslint.config.mjs"], languageOptions: { sourceType: "script" } },
];
