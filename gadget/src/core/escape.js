// Text as wikitext that shows that text, and does nothing else.
'use strict';

// Tags, links, templates, signatures, bold, switches, addresses and magic links. The first
// alternative passes over the apostrophe inside a word, to keep the wikitext readable.
const ACTIVE = /([a-z]'(?=[a-z]))|[&<>[\]{}|~'_]|!(?=!)|:(?!\s)|\/(?=\/)|I(?=SBN)|R(?=FC)|P(?=MID)/g;
// eslint-disable-next-line no-control-regex
const CONTROLS = /[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]/g;

// Character references, because a nowiki tag can be closed from inside.
function inert( text ) {
	return text.replace( /\s+/g, ' ' ).replace( CONTROLS, '' )
		.replace( ACTIVE, ( active, harmless ) => harmless || `&#${ active.charCodeAt( 0 ) };` );
}

module.exports = { inert };
