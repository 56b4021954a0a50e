// Keeps the panel within what can be seen of the page, and the text clear of the panel.
'use strict';

const { element } = require( './elements.js' );

// Narrower than this, text and panel do not fit side by side.
const LEAST_WIDTH_BESIDE = 720;
// core.css gives the sheet the rest.
const SHARE_ABOVE_SHEET = 0.45;
// Skins and editors pin a bar to the top.
const TOP_BAR = 56;
const GAP = 16;
const COPIED = [ 'fontFamily', 'fontSize', 'lineHeight', 'letterSpacing', 'padding', 'tabSize', 'direction' ];

const content = () => document.getElementById( 'bodyContent' ) || document.getElementById( 'mw-content-text' );
const isSheet = () => visualViewport.width < LEAST_WIDTH_BESIDE;

/**
 * A textarea does not tell where its selection is drawn, so its text is laid out again.
 *
 * @param {HTMLTextAreaElement} box
 * @return {Object} The selection's `top` and `bottom`, and the `right` of its last line
 */
function selectionIn( box ) {
	const { value, selectionStart, selectionEnd } = box;
	const selected = element( 'span', {}, value.slice( selectionStart, selectionEnd ) );
	const after = value.slice( selectionEnd ).split( '\n', 1 )[ 0 ];
	const copy = element( 'div', { class: 'crosscheck-copy' }, value.slice( 0, selectionStart ), selected, after );
	const [ style, outer ] = [ getComputedStyle( box ), box.getBoundingClientRect() ];
	COPIED.forEach( ( name ) => {
		copy.style[ name ] = style[ name ];
	} );
	$( copy ).css( {
		width: box.clientWidth,
		left: outer.left + box.clientLeft,
		top: outer.top + box.clientTop - box.scrollTop
	} ).appendTo( 'body' );
	const { top, bottom } = selected.getBoundingClientRect();
	const { right } = Array.from( selected.getClientRects() ).pop();
	copy.remove();
	return { top, bottom, right };
}

// Lines break elsewhere as the text narrows, which would move what the editor is looking at.
function keepingPlace( change ) {
	const anchor = Array.from( content().querySelectorAll( 'p, li, tr, textarea' ) )
		.find( ( each ) => each.getBoundingClientRect().top > TOP_BAR );
	const before = anchor && anchor.getBoundingClientRect().top;
	change();
	if ( anchor && scrollY ) {
		scrollBy( 0, anchor.getBoundingClientRect().top - before );
	}
	// VisualEditor draws its toolbar and highlights anew.
	$( window ).triggerHandler( 'resize' );
}

function scrollWithin( measure, scroller, top, bottom ) {
	const box = measure();
	if ( box.top < top || box.bottom > bottom ) {
		const spare = Math.max( 0, bottom - top - ( box.bottom - box.top ) );
		scroller.scrollBy( 0, box.top - top - spare / 2 );
	}
}

/**
 * Scrolls, if need be, so that something is on the screen and not under the panel.
 *
 * @param {HTMLTextAreaElement|Array<Range|Element>} target
 */
function reveal( target ) {
	const isBox = !Array.isArray( target );
	const drawn = isBox ? [] : target.filter( ( each ) => each.getClientRects().length );
	if ( !isBox && !drawn.length ) {
		return;
	}
	const measure = () => isBox ? selectionIn( target ) : {
		top: drawn[ 0 ].getBoundingClientRect().top,
		bottom: drawn[ drawn.length - 1 ].getBoundingClientRect().bottom
	};
	const pane = isBox ? target : $( drawn[ 0 ].startContainer || drawn[ 0 ] )
		.closest( '.cm-scroller, .ext-WikiEditor-realtimepreview-preview' )[ 0 ];
	if ( pane ) {
		const { top, bottom } = pane.getBoundingClientRect();
		scrollWithin( measure, pane, top, bottom );
	}
	const { offsetTop, height } = visualViewport;
	const free = height * ( isSheet() ? SHARE_ABOVE_SHEET : 1 );
	scrollWithin( measure, window, offsetTop + TOP_BAR, offsetTop + free );
}

class Frame {
	constructor( panel ) {
		this.panel = panel;
		this.element = element( 'div', { class: 'crosscheck-frame noprint' }, panel );
		visualViewport.addEventListener( 'resize', () => this.fit() );
		visualViewport.addEventListener( 'scroll', () => this.fit() );
		addEventListener( 'resize', () => this.element.isConnected && this.makeRoom() );
	}

	// A fixed element spans the page, which a wide table or a pinch makes wider than the screen.
	fit() {
		const { offsetLeft: left, offsetTop: top, width, height } = visualViewport;
		$( this.element ).css( { left, top, width, height } );
		document.body.classList.toggle( 'crosscheck-sheet', this.element.isConnected && isSheet() );
	}

	makeRoom() {
		const text = content();
		$( text ).css( { boxSizing: '', width: '', marginInlineStart: '' } );
		const { clientWidth } = document.documentElement;
		if ( this.element.isConnected && clientWidth >= LEAST_WIDTH_BESIDE && !isSheet() ) {
			const { left, right, width } = text.getBoundingClientRect();
			const { direction, marginInlineStart } = getComputedStyle( text );
			const margin = direction === 'rtl' ? left : clientWidth - right;
			const lacking = this.panel.offsetWidth + 2 * GAP - margin;
			if ( lacking > 0 ) {
				// Text that its skin centres would otherwise slide back under the panel.
				$( text ).css( { boxSizing: 'border-box', width: width - lacking, marginInlineStart } );
			}
		}
	}

	toggle( isOpen ) {
		if ( isOpen !== this.element.isConnected ) {
			keepingPlace( () => {
				if ( isOpen ) {
					document.body.append( this.element );
				} else {
					this.element.remove();
				}
				this.fit();
				this.makeRoom();
			} );
		}
	}
}

module.exports = { Frame, selectionIn, reveal };
