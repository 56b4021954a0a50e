// The three checks. Each returns its work: a function that main.js may abort and call again.
'use strict';

const { rangesOf } = require( './blocks.js' );
const { card, headline } = require( './cards.js' );
const Failure = require( './failure.js' );
const { uncorrected, spellsOut, mirrors, threadOf } = require( './findings.js' );
const { reveal } = require( './layout.js' );
const { gather } = require( './lists.js' );
const marks = require( './marks.js' );
const page = require( './page.js' );
const { allPassages, articlePassages, placesOf, wantedResults } = require( './passages.js' );
const { shownText, readRevision } = require( './revision.js' );
const { readSelection, whole } = require( './selection.js' );
const { isDisagreement } = require( './sides.js' );

const MAX_PASSAGES = 30;
// Passages of an article in one request, and their characters. The first batch is soon shown.
const FIRST_BATCH = 4;
const BATCH = 10;
const BATCH_LENGTH = 20000;
// A long article would otherwise stop at every busy moment.
const WAITS = 3;
const MAX_WAIT_SECONDS = 30;

const disagrees = ( result ) => isDisagreement( result.standing );

function fieldsOf( passage ) {
	const { format, context, replaces } = passage;
	return { text: whole( passage ), format, context, replaces };
}

function remarkIfUnread( panel, revision ) {
	if ( revision.isUnread ) {
		panel.remark( mw.msg( 'crosscheck-within-failed' ) );
	}
}

async function checkPassage( { service, panel }, passage, revision, signal ) {
	const fields = Object.assign( fieldsOf( passage ), { page: page.title() } );
	const results = await service.checkText( fields, revision, signal );
	remarkIfUnread( panel, revision );
	return wantedResults( passage, results );
}

// Gives the results of each of the first few passages.
async function checkPassages( { service, panel }, passages, revision, signal ) {
	let length = 0;
	const some = passages.slice( 0, panel.checked ? BATCH : FIRST_BATCH );
	const texts = some.map( fieldsOf ).filter( ( each, place ) => {
		length += each.text.length;
		return !place || length <= BATCH_LENGTH;
	} );
	const answers = await service.checkTexts( { texts, page: page.title() }, revision, signal )
		.catch( ( error ) => {
			if ( error.state !== 'too-long' ) {
				throw error;
			}
			return [ null ];
		} );
	remarkIfUnread( panel, revision );
	if ( answers.includes( null ) ) {
		panel.remark( mw.msg( 'crosscheck-skipped' ) );
	}
	return answers.map( ( results, place ) => wantedResults( passages[ place ], results || [] ) );
}

/**
 * @param {Object} service
 * @return {Function} Gives results the `talkUrl` of the bot's section, where it has one
 */
function threadFinder( service ) {
	const known = new Map();
	return async ( results, signal ) => {
		const findingsOf = ( title ) => {
			if ( !known.has( title ) ) {
				// A result is worth showing without them, and a service that has no bot refuses.
				known.set( title, service.findings( title, signal ).catch( () => [] ) );
			}
			return known.get( title );
		};
		for ( const result of results.filter( disagrees ) ) {
			result.talkUrl = await threadOf( result, findingsOf );
		}
		if ( signal.aborted ) {
			known.clear();
			throw new Failure( 'cancelled' );
		}
		return results;
	};
}

async function patiently( ask, signal ) {
	for ( let waits = 0; ; waits++ ) {
		try {
			return await ask();
		} catch ( error ) {
			if ( error.state !== 'busy' || waits === WAITS ) {
				throw error;
			}
			await new Promise( ( resolve ) => {
				setTimeout( resolve, 1000 * Math.min( error.seconds || 1, MAX_WAIT_SECONDS ) );
			} );
			if ( signal.aborted ) {
				throw error;
			}
		}
	}
}

function list( { panel, settings }, results ) {
	for ( const result of results ) {
		panel.count( result );
		panel.add( 'results', card( result, settings ) );
	}
}

function showSelected( passages, selected ) {
	const places = gather( passages, placesOf )
		.filter( ( { block } ) => document.contains( block.element ) );
	const ranges = gather( places, rangesOf );
	marks.tint( ranges );
	reveal( ranges.length ? ranges : selected instanceof Range ? [ selected ] : selected );
}

function selection( tools, selected ) {
	const { panel, service } = tools;
	const { read, revision: wikitext, isEditable } = readSelection( selected );
	const withThreads = threadFinder( service );
	let [ asked, left ] = [ '', [] ];

	async function work( signal ) {
		const passages = await read();
		const revision = passages.length ? await readRevision( wikitext ) : {};
		if ( signal.aborted ) {
			return;
		}
		// What has been corrected since the last attempt is checked from the start.
		const now = [ revision.wikitext, ...passages.map( whole ) ].join( '\n' );
		if ( asked !== now || !left.length ) {
			[ asked, left ] = [ now, passages.slice() ];
			panel.clear();
		}
		if ( passages.length > MAX_PASSAGES ) {
			throw new Failure( 'too-long' );
		}
		showSelected( passages, selected );
		while ( left.length ) {
			panel.expect( left.length );
			const results = await checkPassage( tools, left[ 0 ], revision, signal );
			list( tools, await withThreads( results, signal ) );
			left.shift();
		}
		if ( !panel.checked ) {
			throw new Failure( 'no-sentence' );
		}
	}

	return Object.assign( work, { isEditable } );
}

function edit( tools ) {
	const { panel, service } = tools;
	const withThreads = threadFinder( service );
	let start = 0;
	return async ( signal ) => {
		const ask = () => service.checkEdit( page.edit(), start, signal );
		while ( start !== null ) {
			const { results, total, next } = await ( start ? patiently( ask, signal ) : ask() );
			list( tools, await withThreads( results, signal ) );
			start = next;
			panel.expect( total - panel.checked );
		}
		if ( !panel.checked ) {
			throw new Failure( 'no-claims' );
		}
	};
}

// A guess, since the service decides which cells state something.
const statementsIn = ( passages ) => passages.reduce(
	( sum, { cells } ) => sum + ( cells && cells.length - 1 || 1 ), 0
);

const overlap = ( one, other ) => one.block.element === other.block.element &&
	one.block.text === other.block.text && one.start < other.end && other.start < one.end;

function article( tools ) {
	const { panel, service, settings } = tools;
	const withThreads = threadFinder( service );
	const cards = new Map();
	let passages, findings, revision;

	// A click on a mark leads to the card of `told`.
	function mark( result, told = result ) {
		const marked = marks.add( result.places, result.standing, headline( result ) );
		marks.onClick( marked, () => {
			panel.reveal( cards.get( told ) );
			reveal( marked );
		} );
		return marked;
	}

	function cardOf( result ) {
		cards.set( result, card( result, settings, mark( result ) ) );
		return cards.get( result );
	}

	// Tells whether the result is a disagreement that was counted before.
	function show( result ) {
		const earlier = Array.from( cards.keys() );
		const unquoted = earlier.find( ( each ) => spellsOut( each, result ) );
		const twin = earlier.find( ( each ) => mirrors( result, each ) );
		if ( twin ) {
			mark( result, twin );
		} else if ( unquoted ) {
			result.editUrl = unquoted.editUrl;
			cards.get( unquoted ).replaceWith( cardOf( result ) );
			cards.delete( unquoted );
		} else if ( disagrees( result ) ) {
			panel.add( result.standing, cardOf( result ) );
		}
		return !!( twin || unquoted );
	}

	async function standingFindings( root, signal ) {
		try {
			const open = await service.findings( page.title(), signal );
			return uncorrected( open, allPassages( root ) );
		} catch ( error ) {
			if ( signal.aborted || ![ 'failed', 'busy' ].includes( error.state ) ) {
				throw error;
			}
			// A service that has no bot refuses, and then there is nothing to miss.
			if ( error.mayPass ) {
				panel.remark( mw.msg( 'crosscheck-findings-failed' ) );
			}
			return [];
		}
	}

	const isFinding = ( { claim, places } ) => findings.some( ( finding ) => (
		finding.places.length ?
			finding.places.some( ( one ) => places.some( ( other ) => overlap( one, other ) ) ) :
			finding.claim.text === claim.text
	) );

	return async ( signal ) => {
		const root = page.article();
		if ( !root ) {
			throw new Failure( page.isEditing() ? 'editing' : 'no-prose' );
		}
		passages = passages || articlePassages( root );
		if ( !findings ) {
			findings = page.title() ? await standingFindings( root, signal ) : [];
			for ( const finding of findings ) {
				panel.countFinding();
				panel.add( 'findings', cardOf( finding ) );
			}
		}
		if ( !passages.length && !panel.checked ) {
			throw new Failure( 'no-prose' );
		}
		revision = revision && !revision.isUnread ? revision : await readRevision( shownText );
		const ask = () => checkPassages( tools, passages, revision, signal );
		while ( passages.length ) {
			panel.expect( statementsIn( passages ) );
			const answers = await patiently( ask, signal );
			const results = gather( answers, ( each ) => each );
			const fresh = results.filter( ( each ) => !isFinding( each ) );
			await withThreads( fresh, signal );
			passages.splice( 0, answers.length );
			for ( const result of results ) {
				panel.count( result, !fresh.includes( result ) || show( result ) );
			}
		}
	};
}

module.exports = { selection, edit, article };
