// One result: the statement, what other articles say of it, and what the editor can do next.
'use strict';

const { parts } = require( './differences.js' );
const { discussUrl } = require( './discuss.js' );
const { element, link, button } = require( './elements.js' );
const { reveal } = require( './layout.js' );
const { statementUrl, cellUrl } = require( './links.js' );
const { gather } = require( './lists.js' );
const page = require( './page.js' );

// Each has a sign as well as a colour.
const STANDINGS = {
	alarm: [ '≠', 'crosscheck-standing-alarm' ],
	possible: [ '?', 'crosscheck-standing-possible' ],
	agrees: [ '=', 'crosscheck-standing-agrees' ],
	silent: [ '–', 'crosscheck-standing-silent' ]
};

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

function label( name, { cited } ) {
	return element( 'div', { class: 'crosscheck-label' }, element( 'span', {}, name ),
		cited !== null && element( 'span', { class: 'crosscheck-cited' },
			cited ? mw.msg( 'crosscheck-cited' ) : mw.msg( 'crosscheck-uncited' ) )
	);
}

function source( evidence, isMarked ) {
	const { title, section, text, differences } = evidence;
	const name = link( statementUrl( evidence ), section ? mw.msg( 'crosscheck-source', title, section ) : title );
	const phrases = differences.map( ( each ) => each.evidence );
	const shown = element( 'div', { class: 'crosscheck-evidence' },
		label( name, evidence ),
		text && statement( evidence, title, isMarked ? phrases : [] )
	);
	// The other article is fetched for this, so it waits until the link comes into view.
	if ( evidence.field && evidence.url ) {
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
	const { standing, claim, evidence, talkUrl } = result;
	const [ sign, message ] = STANDINGS[ standing ];
	const disagrees = standing === 'alarm' || standing === 'possible';
	// A second article is shown openly only if it says the same as the first.
	const wording = ( each ) => JSON.stringify(
		disagrees && each.differences.length ? each.differences : each.standing
	);
	const decisive = standing === 'silent' ? [] :
		evidence.filter( ( each ) => wording( each ) === wording( evidence[ 0 ] ) ).slice( 0, 2 );
	const actions = [
		disagrees && decisive.length && ( talkUrl || claim.text ) &&
			discussButton( result, settings ),
		marks.length && button( mw.msg( 'crosscheck-show' ), () => showMarks( marks ) )
	].filter( Boolean );
	return element( 'li', { class: 'crosscheck-card', 'data-standing': standing, tabindex: -1 },
		element( 'div', { class: 'crosscheck-standing', role: 'heading', 'aria-level': 3 },
			element( 'span', { class: 'crosscheck-sign', 'aria-hidden': true }, sign ),
			mw.msg( message )
		),
		standing === 'possible' && element( 'p', { class: 'crosscheck-hint' },
			mw.msg( 'crosscheck-possible-hint' ) ),
		ownSide( result, disagrees ? decisive : [] ),
		...decisive.map( ( each ) => source( each, disagrees ) ),
		disagrees && decisive.length && spokenDifferences( decisive[ 0 ] ),
		related( evidence.filter( ( each ) => !decisive.includes( each ) ), decisive.length ),
		actions.length && element( 'div', { class: 'crosscheck-actions' }, ...actions )
	);
}

module.exports = { card };
