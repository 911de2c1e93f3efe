import js from '@eslint/js';
import globals from 'globals';

const asMarkup = ['innerHTML', 'outerHTML', 'insertAdjacentHTML', 'dangerouslySetInnerHTML'].join('|');

export default [
  { ignores: ['target/'] },
  js.configs.recommended,
  {
    languageOptions: { globals: globals.browser },
    rules: {
      eqeqeq: ['error', 'smart'],
      'prefer-const': 'error',
      'no-restricted-syntax': [
        'error',
        { selector: `Identifier[name=/^(${asMarkup})$/]`, message: 'Names from the fabric must stay text.' },
      ],
    },
  },
  { files: ['src/test/**', '*.js'], languageOptions: { globals: globals.node } },
];
