// One result: the statement, what is said of it elsewhere, and what the editor can do next.
'use strict';

const { parts } = require( './differences.js' );
const { discussUrl } = require( './discuss.js' );
const { element, link, button } = require( './elements.js' );
const { reveal } = require( './layout.js' );
const { statementUrl, cellUrl } = require( './links.js' );
const { gather } = require( './lists.js' );
const page = require( './page.js' );
const { isDisagreement, isWikidata, rivals } = require( './sides.js' );

// Each has a sign as well as a colour.
const STANDINGS = {
	alarm: [ '≠', 'crosscheck-standing-alarm' ],
	possible: [ '?', 'crosscheck-standing-possible' ],
	agrees: [ '=', 'crosscheck-standing-agrees' ],
	silent: [ '–', 'crosscheck-standing-silent' ]
};

const WIKIDATA_STANDINGS = {
	alarm: 'crosscheck-wikidata-alarm',
	possible: 'crosscheck-wikidata-possible',
	agrees: 'crosscheck-wikidata-agrees'
};

function elsewhereHeadline( { elsewhere, evidence } ) {
	const ofWikidata = isWikidata( evidence[ 0 ] ) && WIKIDATA_STANDINGS[ elsewhere ];
	return mw.msg( ofWikidata || STANDINGS[ elsewhere ][ 1 ] );
}

function headline( result ) {
	return result.within.length ? mw.msg( 'crosscheck-standing-within' ) : elsewhereHeadline( result );
}

function heading( standing, text ) {
	const attributes = { class: 'crosscheck-standing', 'data-tone': standing, role: 'heading', 'aria-level': 3 };
	return element( 'div', attributes,
		element( 'span', { class: 'crosscheck-sign', 'aria-hidden': true }, STANDINGS[ standing ][ 0 ] ),
		text
	);
}

// Articles keep their own language and direction, whatever the interface's are.
function articleText( tag, text, phrases ) {
	const language = { lang: mw.config.get( 'wgContentLanguage' ), dir: 'auto' };
	return element( tag, language, ...parts( text, phrases ).map(
		( part, place ) => place % 2 ? element( 'mark', {}, part ) : part
	) );
}

// Only a sentence is quoted. Without a field's name, all there is are words that a program chose.
function statement( { text, kind, field, subject }, title, phrases ) {
	if ( !kind ) {
		return articleText( 'blockquote', text, phrases );
	}
	if ( kind === 'wikidata' ) {
		return element( 'p', { class: 'crosscheck-field' }, articleText( 'span', text, phrases ) );
	}
	const where = [
		kind === 'table' ? mw.msg( 'crosscheck-table' ) : mw.msg( 'crosscheck-infobox' ),
		subject !== title && subject
	].filter( Boolean );
	const separator = mw.msg( 'crosscheck-separator' );
	return element( 'p', { class: 'crosscheck-field' },
		element( 'span', { class: 'crosscheck-where' },
			( field ? where : [ mw.msg( 'crosscheck-from-infobox' ) ] ).join( separator ) + separator ),
		articleText( 'span', text, phrases )
	);
}

function label( name, side ) {
	const [ yes, no ] = isWikidata( side ) ?
		[ mw.msg( 'crosscheck-referenced' ), mw.msg( 'crosscheck-unreferenced' ) ] :
		[ mw.msg( 'crosscheck-cited' ), mw.msg( 'crosscheck-uncited' ) ];
	return element( 'div', { class: 'crosscheck-label' }, element( 'span', {}, name ),
		side.cited !== null && element( 'span', { class: 'crosscheck-cited' }, side.cited ? yes : no )
	);
}

function nameOf( evidence ) {
	const { title, section } = evidence;
	if ( isWikidata( evidence ) ) {
		return mw.msg( 'crosscheck-wikidata-says' );
	}
	return section ? mw.msg( 'crosscheck-source', title, section ) : title;
}

function placeOf( { kind, section } ) {
	if ( kind ) {
		return kind === 'table' ? mw.msg( 'crosscheck-place-table' ) : mw.msg( 'crosscheck-place-infobox' );
	}
	return section ? mw.msg( 'crosscheck-place-section', section ) : mw.msg( 'crosscheck-place-lead' );
}

// "This edit says 1913; the infobox still says 1931."
function inShort( { within: [ other ], replaces, isEdit, editUrl } ) {
	const { claim, evidence } = other.differences[ 0 ] || {};
	const own = replaces || isEdit || editUrl ? mw.msg( 'crosscheck-short-edit' ) : mw.msg( 'crosscheck-short-statement' );
	const values = [ own, claim, placeOf( other ), evidence ];
	return claim && evidence && element( 'p', { class: 'crosscheck-short' },
		replaces && replaces.includes( evidence ) ?
			mw.msg( 'crosscheck-short-still', ...values ) : mw.msg( 'crosscheck-short', ...values ) );
}

function source( evidence, isMarked, words = nameOf( evidence ) ) {
	const { title, text, differences } = evidence;
	const name = link( statementUrl( evidence ), words );
	const phrases = differences.map( ( each ) => each.evidence );
	const shown = element( 'div', { class: 'crosscheck-evidence' },
		label( name, evidence ),
		text && statement( evidence, title, isMarked ? phrases : [] ),
		evidence.part && evidence.standing === 'agrees' && element( 'p', { class: 'crosscheck-hint' },
			mw.msg( 'crosscheck-agrees-part', evidence.part ) )
	);
	// The other article is fetched for this, so it waits until the link comes into view.
	if ( evidence.field && evidence.url && !isWikidata( evidence ) ) {
		new IntersectionObserver( async ( entries, observer ) => {
			if ( entries.some( ( entry ) => entry.isIntersecting ) ) {
				observer.disconnect();
				name.href = await cellUrl( evidence ) || name.href;
			}
		} ).observe( shown );
	}
	return shown;
}

// Screen readers pass over <mark>.
function spokenDifferences( { differences } ) {
	const said = differences.filter( ( each ) => each.claim && each.evidence )
		.map( ( each ) => mw.msg( 'crosscheck-difference', each.claim, each.evidence ) );
	return said.length && element( 'p', { class: 'crosscheck-unseen' }, said.join( ' ' ) );
}

function ownSide( { claim, replaces, editUrl }, decisive ) {
	const phrases = gather( decisive, ( each ) => each.differences ).map( ( each ) => each.claim );
	const name = editUrl ? link( editUrl, mw.msg( 'crosscheck-this-edit' ) ) :
		mw.msg( 'crosscheck-this-page' );
	return element( 'div', { class: 'crosscheck-claim' },
		label( name, claim ),
		claim.text ? statement( claim, page.title(), phrases ) :
			element( 'p', {}, mw.msg( 'crosscheck-unquoted' ) ),
		replaces && element( 'p', { class: 'crosscheck-replaces' },
			mw.msg( 'crosscheck-replaces', replaces ) )
	);
}

function related( others, hasDecisive ) {
	const count = mw.language.convertNumber( others.length );
	const summary = hasDecisive ? mw.msg( 'crosscheck-related', count ) :
		mw.msg( 'crosscheck-nearest', count );
	return others.length && element( 'details', {},
		element( 'summary', {}, summary ), ...others.map( ( each ) => source( each, false ) )
	);
}

function showMarks( marks ) {
	// The first scrolls a wide table too.
	marks[ 0 ].scrollIntoView( { block: 'nearest', inline: 'nearest' } );
	reveal( marks );
	const [ mark ] = marks;
	mark.tabIndex = -1;
	mark.focus( { preventScroll: true } );
}

function discussButton( result, settings ) {
	const config = { href: result.talkUrl || discussUrl( result, settings.page ), target: '_blank', rel: [ 'noopener' ] };
	const [ text, title ] = result.talkUrl ?
		[ mw.msg( 'crosscheck-thread' ), mw.msg( 'crosscheck-thread-tooltip' ) ] :
		[ mw.msg( 'crosscheck-discuss' ), mw.msg( 'crosscheck-discuss-tooltip' ) ];
	return button( text, null, Object.assign( config, { title } ) );
}

/**
 * @param {Object} result As service.js reads it
 * @param {Object} settings
 * @param {HTMLElement[]} [marks] Where the statement is marked in the article
 * @return {HTMLElement}
 */
function card( result, settings, marks = [] ) {
	const { standing, elsewhere, claim, evidence, within, talkUrl } = result;
	const disagrees = isDisagreement( elsewhere );
	// A second article is shown openly only if it says the same as the first.
	const wording = ( each ) => JSON.stringify(
		disagrees && each.differences.length ? each.differences : each.standing
	);
	const decisive = elsewhere === 'silent' ? [] : evidence.filter( ( each ) => (
		wording( each ) === wording( evidence[ 0 ] ) ||
			isWikidata( each ) && each.differences.length
	) ).filter( ( each, place ) => place < 2 || isWikidata( each ) );
	const here = ( { section } ) => section ?
		mw.msg( 'crosscheck-source', mw.msg( 'crosscheck-elsewhere-here' ), section ) :
		mw.msg( 'crosscheck-elsewhere-here' );
	const actions = [
		rivals( result ).length && ( talkUrl || claim.text ) && discussButton( result, settings ),
		marks.length && button( mw.msg( 'crosscheck-show' ), () => showMarks( marks ) )
	].filter( Boolean );
	return element( 'li', { class: 'crosscheck-card', 'data-standing': standing, tabindex: -1 },
		heading( standing, headline( result ) ),
		within.length && inShort( result ),
		standing === 'possible' && element( 'p', { class: 'crosscheck-hint' },
			mw.msg( 'crosscheck-possible-hint' ) ),
		ownSide( result, within.concat( disagrees ? decisive : [] ) ),
		...within.map( ( each ) => source( each, true, here( each ) ) ),
		within.length && decisive.length && heading( elsewhere, elsewhereHeadline( result ) ),
		...decisive.map( ( each ) => source( each, disagrees ) ),
		disagrees && decisive.length && spokenDifferences( decisive[ 0 ] ),
		related( evidence.filter( ( each ) => !decisive.includes( each ) ), decisive.length ),
		actions.length && element( 'div', { class: 'crosscheck-actions' }, ...actions )
	);
}

module.exports = { card, headline };
