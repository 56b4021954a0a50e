// All that runs at page load: the links, and the button beside a selection. ResourceLoader must
// serve it in under 5 KB and shortens no names, so whatever can wait is in the core.
'use strict';

const TEXT = '#mw-content-text :is(.mw-parser-output,.diff,.cm-content),.ve-ce-documentNode';
const LIST = 'p-crosscheck';
const config = mw.config.get();
// What the loader shares with the core.
const host = { option: 'userjs-crosscheck-no-button' };
let core, $button, remembered, pressed, timer;

const msg = ( key ) => host.messages[ 'crosscheck-' + key ];
const raw = ( suffix, ctype ) => mw.util.getUrl( host.page + suffix, { action: 'raw', ctype } );

/**
 * @return {Range|HTMLTextAreaElement|false} What is selected now
 */
function selected() {
	const box = document.activeElement;
	const now = getSelection();
	const range = !now.isCollapsed && now.getRangeAt( 0 );
	return box.id === 'wpTextbox1' ? box.selectionEnd > box.selectionStart && box :
		range && $( TEXT ).is( ( i, area ) => range.intersectsNode( area ) ) && range.cloneRange();
}

function load() {
	// ResourceLoader runs stored modules when the browser is idle. After a click, Chromium does
	// not count as idle until it has drawn again.
	const frames = setInterval( () => requestAnimationFrame( () => {} ), 50 );
	core = core || new Promise( ( resolve, reject ) => {
		// ResourceLoader never reports a request that the network dropped, nor repeats it.
		setTimeout( reject, navigator.onLine * 30000 );
		if ( navigator.onLine ) {
			( host.module ? mw.loader.using( host.module ) :
				mw.loader.getScript( raw( '-core.js', 'text/javascript' ) )
			).then( () => host.core() ).then( resolve, reject );
		}
	} ).catch( () => ( core = null ) );
	core.then( () => clearInterval( frames ) );
	return core;
}

function run( check ) {
	const selection = selected() || remembered;
	const $notice = $( '<div>' ).attr( { class: 'crosscheck-load', role: 'alert' } )
		.appendTo( 'body' ).text( msg( 'opening' ) );
	clearTimeout( timer );
	$button.detach();
	load().then( ( got ) => {
		if ( got ) {
			$notice.remove();
			got.open( check, selection );
		} else {
			$notice.text( msg( 'unopened' ) );
			$( document ).one( 'pointerdown keydown', () => $notice.remove() );
		}
	} );
	return false;
}

function place( end ) {
	const view = visualViewport;
	const width = $button.appendTo( 'body' ).outerWidth();
	const within = ( at, from, room ) => Math.max( from + 8, Math.min( at, from + room - 8 ) );
	// Clear of the handles that a touch screen draws.
	const below = end.bottom + ( matchMedia( '(pointer:coarse)' ).matches ? 28 : 6 );
	$button.offset( {
		left: within( scrollX + end.right - width / 2, view.pageLeft, view.width - width ),
		top: within( scrollY + below, view.pageTop, view.height - 44 )
	} );
}

function update() {
	const selection = selected();
	// Opening a menu clears the selection too, so only a caret in the text forgets it.
	if ( $( getSelection().anchorNode ).closest( TEXT + ',#editform' ).length ) {
		remembered = selection;
	}
	$button.detach();
	if ( selection && !host.isOff && selection.getBoundingClientRect().width ) {
		if ( selection.id ) {
			// Finding a selection in a textarea takes more code than every page can carry.
			load().then( ( got ) => got && selected() && place( got.selectionIn( selection ) ) );
		} else {
			place( Array.from( selection.getClientRects() ).filter( ( box ) => box.width ).pop() );
		}
	}
}

// A touch on the button may clear the selection, so nothing changes until it has had its effect.
function settle() {
	remembered = selected() || remembered;
	clearTimeout( timer );
	timer = setTimeout( () => pressed || update(), 250 );
}

function addLink( portlet, check, key ) {
	const add = ( id ) => mw.util.addPortletLink(
		id, '#', msg( check ), 't-crosscheck-' + check, msg( 'name' ), key
	);
	// Some skins have no tools menu. Those get a list above the text.
	const item = add( portlet ) || add( LIST ) ||
		$( '<ul>' ).attr( { id: LIST, class: 'noprint' } ).insertBefore( '#mw-content-text' ) &&
		add( LIST );
	$( item ).on( 'click', () => run( check ) );
}

function start( translation ) {
	Object.assign( host.messages, translation );
	mw.util.addCSS( host.styles );
	// Cancelling mousedown keeps the selection, and an editor's focus.
	$button = $( '<button>' ).addClass( 'crosscheck-button noprint' ).text( msg( 'name' ) )
		.on( { mousedown: false, click: () => run( 'selection' ) } );
	$( document ).on( {
		'selectionchange select': settle,
		keydown: ( event ) => {
			pressed = false;
			// A browser may ignore an access key whose link is in a closed menu.
			return !( event.altKey && /^a$/i.test( event.key ) ) || run( 'selection' );
		},
		pointerdown: () => {
			pressed = true;
		},
		'pointerup pointercancel contextmenu': ( event ) => {
			pressed = false;
			if ( !$( event.target ).closest( '.crosscheck-panel' ).length ) {
				settle();
			}
		}
	} );
	// Of all the letters, MediaWiki leaves only this one free, outside the project namespace.
	addLink( 'p-tb', 'selection', 'a' );
	if ( config.wgDiffNewId ) {
		addLink( null, 'edit' );
	} else if ( config.wgIsArticle && config.wgArticleId ) {
		addLink( 'p-tb', 'article' );
	}
	try {
		// eslint-disable-next-line mediawiki/no-storage -- mw.storage would add to every page load
		host.isOff = mw.user.options.get( host.option ) || localStorage.getItem( host.option );
	} catch ( e ) {}
}

module.exports = ( settings ) => {
	const code = [ config.wgUserLanguage, config.wgUserLanguage.split( '-' )[ 0 ] ]
		.find( ( each ) => settings.languages.includes( each ) );
	// Articles, user pages and drafts. On talk pages, sentences are signed with people's names.
	// An editor may have both the gadget and the user script.
	if ( [ 2, 118, ...config.wgContentNamespaces ].includes( config.wgNamespaceNumber ) &&
		config.wgPageContentModel === 'wikitext' && !mw.libs.crosscheck
	) {
		mw.libs.crosscheck = Object.assign( host, settings );
		$.when( mw.loader.using( 'mediawiki.util' ), $.ready )
			.then( () => code && $.getJSON( raw( `-${ code }.json`, 'application/json' ) ) )
			.catch( () => {} ).then( start );
	}
};
