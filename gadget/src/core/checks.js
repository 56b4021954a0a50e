// The three checks. Each returns its work: a function that main.js may abort and call again.
'use strict';

const { rangesOf } = require( './blocks.js' );
const { card } = require( './cards.js' );
const Failure = require( './failure.js' );
const { uncorrected, threadOf } = require( './findings.js' );
const { reveal } = require( './layout.js' );
const { gather } = require( './lists.js' );
const marks = require( './marks.js' );
const page = require( './page.js' );
const { allPassages, articlePassages, placesOf, wantedResults } = require( './passages.js' );
const { readSelection, whole } = require( './selection.js' );

const MAX_PASSAGES = 30;
// A long article would otherwise stop at every busy moment.
const WAITS = 3;
const MAX_WAIT_SECONDS = 30;

const disagrees = ( result ) => [ 'alarm', 'possible' ].includes( result.standing );

async function checkPassage( service, passage, signal ) {
	const { format, context, replaces } = passage;
	const fields = { text: whole( passage ), format, context, replaces, page: page.title() };
	return wantedResults( passage, await service.checkText( fields, signal ) );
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
	const { read, isEditable } = readSelection( selected );
	const withThreads = threadFinder( service );
	let [ asked, left ] = [ '', [] ];

	async function work( signal ) {
		const passages = await read();
		if ( signal.aborted ) {
			return;
		}
		// What has been corrected since the last attempt is checked from the start.
		if ( asked !== passages.map( whole ).join( '\n' ) || !left.length ) {
			[ asked, left ] = [ passages.map( whole ).join( '\n' ), passages.slice() ];
			panel.clear();
		}
		if ( passages.length > MAX_PASSAGES ) {
			throw new Failure( 'too-long' );
		}
		showSelected( passages, selected );
		while ( left.length ) {
			panel.expect( left.length );
			const results = await checkPassage( service, left[ 0 ], signal );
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

function article( { panel, service, settings } ) {
	const withThreads = threadFinder( service );
	let passages, findings;

	function show( group, result ) {
		const marked = marks.add( result.places, result.standing );
		const element = card( result, settings, marked );
		marks.onClick( marked, () => {
			panel.reveal( element );
			reveal( marked );
		} );
		panel.add( group, element );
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
				show( 'findings', finding );
			}
		}
		if ( !passages.length && !panel.checked ) {
			throw new Failure( 'no-prose' );
		}
		const checkNext = () => checkPassage( service, passages[ 0 ], signal ).catch( ( error ) => {
			if ( error.state !== 'too-long' ) {
				throw error;
			}
			panel.remark( mw.msg( 'crosscheck-skipped' ) );
			return [];
		} );
		while ( passages.length ) {
			panel.expect( statementsIn( passages ) );
			const results = await patiently( checkNext, signal );
			const fresh = results.filter( ( each ) => !isFinding( each ) );
			await withThreads( fresh, signal );
			passages.shift();
			for ( const result of results ) {
				panel.count( result, !fresh.includes( result ) );
			}
			fresh.filter( disagrees ).forEach( ( result ) => show( result.standing, result ) );
		}
	};
}

module.exports = { selection, edit, article };
