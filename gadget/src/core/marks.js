// Disagreeing statements, marked where they stand in the article.
'use strict';

const { rangesOf } = require( './blocks.js' );
const { element } = require( './elements.js' );
const { gather } = require( './lists.js' );

/**
 * @param {Object[]} places
 * @param {string} standing
 * @param {string} title
 * @return {HTMLElement[]} The marks, or none if the text has changed since it was read
 */
function add( places, standing, title ) {
	return gather( places, ( place ) => rangesOf( place ).map( ( range ) => {
		const mark = element( 'mark', { class: 'crosscheck-mark', 'data-standing': standing, title } );
		range.surroundContents( mark );
		return mark;
	} ) );
}

/**
 * Tints what is being checked. Unlike a mark, this adds nothing that an editor would save.
 *
 * @param {Range[]} ranges
 */
function tint( ranges ) {
	if ( window.Highlight ) {
		CSS.highlights.set( 'crosscheck', new window.Highlight( ...ranges ) );
	}
}

const count = () => document.querySelectorAll( 'mark.crosscheck-mark' ).length;

function onClick( marks, action ) {
	// A link still leads where it did, and the sentence can still be selected.
	marks.filter( ( mark ) => !mark.closest( 'a' ) ).forEach(
		( mark ) => mark.addEventListener( 'click', () => getSelection().isCollapsed && action() )
	);
}

function clear() {
	for ( const mark of document.querySelectorAll( 'mark.crosscheck-mark' ) ) {
		const parent = mark.parentNode;
		mark.replaceWith( ...mark.childNodes );
		parent.normalize();
	}
}

module.exports = { add, tint, count, onClick, clear };
