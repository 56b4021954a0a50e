// A page's text as a reader sees it, paragraph by paragraph, with the text nodes that hold it.
'use strict';

// Footnote marks, edit links and the like go as elements, so that an article's own brackets stay.
const NOT_TEXT = [
	'style, script, rt',
	'.reference, .mw-ref, .references, .mw-references-wrap, .reflist, .mw-editsection',
	'.noprint, .Inline-Template, .sortkey, .error, .toc, .mw-collapsible-toggle',
	'.ve-ce-mwReferenceNode, .ve-ce-mwReferencesListNode, .ve-ce-branchNode-slug',
	'.ve-ce-cursorHolder, .ve-ce-focusableNode-invisible'
].join( ', ' );
const BLOCK = /^(?:P|DIV|LI|D[DLT]|[OU]L|T[DHR]|TABLE|CAPTION|FIGURE|FIGCAPTION|BLOCKQUOTE|PRE|SECTION)$/;
// Headings, and the text that a visual diff leaves out.
const SECTION_BREAK = 'h1, h2, h3, h4, h5, h6, .ve-ui-diffElement-spacer';
// A visual diff holds the words of both revisions.
const REMOVED = '[data-diff-action$="remove"]';
const INSERTED = '[data-diff-action$="insert"]';

// Not the computed style: a phone folds whole sections away, and they are still the article.
function isShown( node, otherSide = REMOVED ) {
	return node instanceof HTMLElement && node.style.display !== 'none' &&
		!node.matches( `${ NOT_TEXT }, ${ otherSide }` );
}

// Explanatory notes are lettered or named, as "[a]" and "[note 1]" are.
function isCitation( node ) {
	return node instanceof HTMLElement && node.matches( '.reference, .mw-ref' ) &&
		/^\[\d+\]$/.test( node.textContent.trim() );
}

function asksForCitation( node ) {
	return node instanceof HTMLElement && node.matches( '.Template-Fact' );
}

/**
 * @param {Element} root
 * @param {string} [otherSide] What a visual diff holds of the revision that is not read
 * @return {Object[]} Each block's `element`, its `section` number, its `text`, its `pieces`, which
 *  tell at which `start` in the text each `node` stands, and its `notes`: the citations and the
 *  tags that ask for one, each at its `offset` in the text
 */
function readBlocks( root, otherSide ) {
	const blocks = [];
	let block = null;
	let section = 0;

	function visit( node, element ) {
		if ( node.nodeType === Node.TEXT_NODE ) {
			if ( !block ) {
				block = { element, section, text: '', pieces: [], notes: [] };
				blocks.push( block );
			}
			block.pieces.push( { node, start: block.text.length } );
			block.text += node.data;
		} else if ( node instanceof HTMLElement && node.matches( SECTION_BREAK ) ) {
			block = null;
			section++;
		} else if ( node.nodeName === 'BR' && block ) {
			block.text += ' ';
		} else if ( block && ( isCitation( node ) || asksForCitation( node ) ) ) {
			block.notes.push( { offset: block.text.length, isCitation: isCitation( node ) } );
		} else if ( isShown( node, otherSide ) ) {
			const isBlock = BLOCK.test( node.nodeName );
			block = isBlock ? null : block;
			for ( const child of node.childNodes ) {
				visit( child, isBlock ? node : element );
			}
			block = isBlock ? null : block;
		}
	}

	visit( root, root );
	return blocks.filter( ( each ) => each.text.trim() );
}

/**
 * @param {Object[]} pieces
 * @param {Range} range
 * @return {Object|null} The `start` and `end` of what the range covers of the pieces' text
 */
function covered( pieces, range ) {
	const inside = pieces.filter( ( { node } ) => range.intersectsNode( node ) );
	if ( !inside.length ) {
		return null;
	}
	const [ first, last ] = [ inside[ 0 ], inside[ inside.length - 1 ] ];
	return {
		start: first.start + ( first.node === range.startContainer ? range.startOffset : 0 ),
		end: last.start + ( last.node === range.endContainer ? range.endOffset : last.node.length )
	};
}

/**
 * @param {Object} place The `start` and `end` of a part of a `block`
 * @return {Range[]} One for each text node, or none if the text has changed since it was read
 */
function rangesOf( place ) {
	const { block, start, end } = place;
	// Read again, because marks split and join the block's text nodes.
	const { pieces = [] } = readBlocks( block.element )
		.find( ( each ) => each.text === block.text ) || {};
	return pieces.map( ( piece ) => {
		const within = ( at ) => Math.max( 0, Math.min( at - piece.start, piece.node.length ) );
		const range = document.createRange();
		range.setStart( piece.node, within( start ) );
		range.setEnd( piece.node, within( end ) );
		return range;
	} ).filter( ( range ) => !range.collapsed );
}

module.exports = {
	BLOCK, INSERTED, REMOVED, isShown, isCitation, readBlocks, covered, rangesOf
};
